import { inSlices } from '#server/platform/pacing.ts';
import type { Platform } from '#server/platform/platform.ts';
import type { Reader } from '#server/platform/reader.ts';
import type { Country } from '#shared/countries/countries.ts';
import { countriesIn } from '#shared/countries/countries-in.ts';
import type { EVENTS } from '#shared/feeds/kinds.ts';
import { counted, type Findings, feedFact } from '../facts.ts';
import { type FoundItem, findEvents, MOST_ITEMS } from '../look-ups/find.ts';
import type { Asking } from '../reading/question.ts';
import { during } from '../reading/time-span.ts';
import type { Hazard } from '../reading/vocabulary.ts';

const SEVERE = /^(big|large|major|serious|severe|strong|bad)$/;
const GENERAL = /^(events?|incidents?|disasters?|reported|reports?|activity|active|anywhere|world(wide)?)$/;
const ANY: Hazard = { name: 'events', asked: /\b(events|incidents|disasters)\b/ };
const SHOWN = 8;

export async function aboutEvents(asking: Asking): Promise<Findings | null> {
  const { wording, countries, otherTerms, asksForOurs } = asking.question;
  // `aboutCountries` answers that, with our sites and trips as well as the events.
  if (asksForOurs && countries.length > 0) return null;
  const asksForAny = asking.question.hazards.length === 0 && ANY.asked.test(wording);
  // Without a country, any other word may be a town.
  const place = otherTerms.filter(
    (term) => countries.length === 0 && !SEVERE.test(term) && !GENERAL.test(term),
  );

  const findings: Findings = [];
  for (const hazard of asksForAny ? [ANY] : asking.question.hazards) {
    for (const country of countries.length > 0 ? countries : [undefined]) {
      findings.push(...(await eventsOf(asking, hazard, country, place)));
    }
  }
  const isAnswer = place.length > 0 ? findings.some(({ citation }) => citation) : findings.length > 0;
  return isAnswer ? findings : null;
}

async function eventsOf(
  { platform, reader, question: { span, otherTerms } }: Asking,
  { name, category, words }: Hazard,
  country: Country | undefined,
  place: string[],
): Promise<Findings> {
  const minLevel = otherTerms.some((term) => SEVERE.test(term)) ? 'severe' : undefined;
  const events = new Map<string, FoundEvent>();
  let isComplete = true;
  for await (const text of inSlices(words?.map((word) => [word, ...place]) ?? [place])) {
    const categories = category && [category];
    const found = await eventsIn(platform, reader, country, { categories, text, minLevel, ...span });
    isComplete &&= found.isComplete;
    // An event with a magnitude is an earthquake, even if its title names a place such as Volcano, Hawaii.
    for (const event of found.events) if (category || !words || !event.magnitude) events.set(event.id, event);
  }

  const where = [...place, ...(country ? [country.name] : [])].join(' ');
  const what = `${minLevel ? 'severe or extreme ' : ''}${name}${where && ` in ${where}`}${during(span)}`;
  const facts = [...events.values()].sort(newestFirst).slice(0, SHOWN).map(feedFact);
  return isComplete
    ? counted(what, { facts, total: events.size })
    : [{ text: `The newest ${what}:` }, ...facts];
}

export type FoundEvent = FoundItem<typeof EVENTS>;
type Query = Omit<Parameters<typeof findEvents>[2], 'country' | 'text'> & { text: string[] };

const newestFirst = (one: FoundEvent, other: FoundEvent): number => other.time.localeCompare(one.time);

/** An event on the open sea has no country, so it counts where its title or its place names one. */
export async function eventsIn(
  platform: Platform,
  reader: Reader,
  country: Country | undefined,
  query: Query,
): Promise<{ events: FoundEvent[]; isComplete: boolean }> {
  const inside = await findEvents(platform, reader, { ...query, country: country?.code, limit: MOST_ITEMS });
  if (!country) return { events: inside.items, isComplete: inside.total <= MOST_ITEMS };

  const naming = await findEvents(platform, reader, {
    ...query,
    text: [...query.text, country.name],
    limit: MOST_ITEMS,
  });
  const offshore = naming.items.filter(
    (event) => !event.country && countriesIn(`${event.title}; ${event.location}`).includes(country),
  );
  return {
    events: [...inside.items, ...offshore].sort(newestFirst),
    isComplete: Math.max(inside.total, naming.total) <= MOST_ITEMS,
  };
}
