import { distanceKm } from '#shared/distance.ts';
import type { EventCategory } from '#shared/feeds/events.ts';
import { fold } from '#shared/text.ts';
import { webLink } from '#shared/web-link.ts';
import { asText } from '../reading/json.ts';
import { maybeHtmlToText } from '../reading/plain-text.ts';
import { readPosition } from '../reading/positions.ts';
import { isAboutSomethingElse, isTown, readTime, type Story } from './stories.ts';

export const GRAPH_COLUMNS = 27;
const COLUMN = { time: 1, url: 4, themes: 7, places: 9, extras: 26 };
const LONGEST_HEADLINE = 300;
const SAME_TOWN_KM = 50;

interface Topic {
  category: EventCategory;
  /** A theme says only that the article mentions the thing, so the headline must match every pattern too. */
  themes: RegExp;
  headline: RegExp[];
}

const TOPICS: readonly Topic[] = [
  {
    category: 'Nuclear accidents',
    themes: /MANMADE_DISASTER_(NUCLEAR|RADIATION)/,
    headline: [
      /\b(nuclear (power )?(plant|site|station)|reactor|radiation|radioactive)\b/i,
      /\b(leak\w*|accident|fire|explosion|emergency|incident)\b/i,
    ],
  },
  {
    category: 'Explosion',
    themes: /MANMADE_DISASTER_\w*EXPLOSION/,
    headline: [/\b(explosions?|explode[sd]|blast)\b/i],
  },
  {
    category: 'Ecological disaster',
    themes: /MANMADE_DISASTER_OIL_SPILL/,
    headline: [/\b(oil|fuel|diesel|crude)\b/i, /\b(spill\w*|slick|leak\w*)\b/i],
  },
  {
    category: 'Industrial',
    themes: /MANMADE_DISASTER_(INDUSTRIAL|CHEMICAL)/,
    headline: [
      /\b(factory|plant|refinery|mine|industrial|chemical|toxic|ammonia|chlorine)\b/i,
      /\b(accident|spill\w*|leak\w*|collapse[sd]?|fire|kill(s|ed)|injure[sd])\b/i,
    ],
  },
  {
    category: 'Critical infrastructure',
    themes: /POWER_OUTAGE|INTERNET_BLACKOUT|MANMADE_DISASTER_(BRIDGE_COLLAPSE|WITHOUT_POWER)/,
    headline: [/\b(outages?|blackouts?|without power|power cuts?|internet shutdown|bridge collapse[sd]?)\b/i],
  },
  {
    category: 'Traffic incident',
    themes:
      /(AVIATION|RAIL|MARITIME)_INCIDENT|MANMADE_DISASTER_(PLANE_CRASH|TRAIN_DERAILMENT|TRAFFIC_ACCIDENT)/,
    headline: [
      /\b(plane|aircraft|jet|helicopter|train|tram|bus|ferry|ship|boat|tanker|pile-?up)\b/i,
      /\b(crash\w*|derail\w*|colli(sion|des?|ded)|capsize[sd]|sinks|sank|aground|overturn(s|ed)|bodies)\b/i,
    ],
  },
  {
    category: 'Risk alert',
    themes: /EVACUATION|STATE_OF_EMERGENCY|CURFEW/,
    headline: [
      /\b(evacuations? order\w*|orders? evacuations?|ordered to evacuate|bomb (threat|scare)|(declares?|imposes?) (a )?(state of emergency|curfew)|(state of emergency|curfew) (declared|imposed))\b/i,
    ],
  },
];

/** Keeps an article only if its themes and its headline agree on an incident, and its town is clear. */
export function fromGraphRow(row: string[]): Story | null {
  const cell = (name: keyof typeof COLUMN): string => row[COLUMN[name]] ?? '';
  const title = maybeHtmlToText(/<PAGE_TITLE>([^<]*)</.exec(cell('extras'))?.[1] ?? '');
  if (title.length > LONGEST_HEADLINE || isAboutSomethingElse(title)) return null;
  const topic = TOPICS.find(
    ({ themes, headline }) => headline.every((words) => words.test(title)) && themes.test(cell('themes')),
  );
  if (!topic) return null;

  const town = townOf(cell('places'), title);
  const date = readTime(cell('time'));
  const link = webLink(asText(cell('url')));
  return town && date && link
    ? { title, category: topic.category, level: 'moderate', date, link, ...town }
    : null;
}

/** The town that the headline names, else the article's only one, in the region that the headline names if any. */
function townOf(places: string, headline: string): Pick<Story, 'place' | 'position'> | null {
  const spaced = (text: string): string =>
    ` ${fold(text)
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
      .trim()} `;
  const isNamed = (name: string): boolean => spaced(headline).includes(spaced(name));
  const listed = places.split(';').flatMap((written) => {
    const [type, name, , , latitude, longitude] = written.split('#');
    const position = readPosition(latitude, longitude);
    return position ? [{ type, place: asText(name), names: asText(name).split(', '), position }] : [];
  });
  const towns = listed.filter(({ type }) => isTown(type));
  const named = towns.filter(({ names }) => isNamed(names[0] ?? ''));
  const inNamedRegion = towns.filter(({ names }) => names.some(isNamed));
  const namesElsewhere = listed.some(({ names }) => names.some(isNamed));

  const [town, ...others] =
    [named, inNamedRegion].find((list) => list.length > 0) ?? (namesElsewhere ? [] : towns);
  const isClear = town && others.every(({ position }) => distanceKm(position, town.position) < SAME_TOWN_KM);
  return isClear ? { place: town.place, position: town.position } : null;
}
