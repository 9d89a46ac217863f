import { isEnglishWord } from '#server/platform/english-words.ts';
import type { Gazetteer, Town } from '#server/platform/places/gazetteer.ts';
import { countriesIn, countriesListedIn, placeMentionsIn } from '#shared/countries/countries-in.ts';
import {
  isCapitalised,
  type Mention,
  mentionsIn,
  type Word,
  wordsIn,
} from '#shared/countries/place-mentions.ts';
import type { Span } from '#shared/words.ts';
import { anyOf, namesHarm } from './danger-words.ts';

/* Finds the towns in which a headline says that something happens. "Moscow condemns bombing" has none. */

const LONGEST_NAME_WORDS = 4;
/** A namesake that is this much smaller than the best-known town is meant only where the text pins it down. */
const MUCH_SMALLER = 10;

/** A town of this size is known by its name alone. */
const LARGE_TOWN = 300_000;

const PLACING =
  anyOf(`in, near, at, across, around, on, outside, over, through, throughout, into, (spreads?|spread|close) to,
  (outskirts|heart|streets|parts|centre|center|north|south|east|west|suburbs?|port|city|town|out) of, (warning|alert|curfew|order)s? (issued )?for,
  (hit|rock|shake|strike|grip|batter|pound|engulf|target|sweep|lash|jolt|swamp|flood|threaten|approach|near|reach|enter|attack|storm|bomb|shell|devastate|paralyse|paralyze|submerge|rattle|flee|evacuate|seize|capture|besiege|ravage|inundate)s?,
  struck, shook`);
/** "in central Lagos", "hits Nigeria's largest city, Lagos". */
const ON_THE_WAY = String.raw`(?: (?:the|a|\S+['\u2019]s|\S+(?:an|ese|sh|i)(?= capital| city| port)|central|downtown|greater|metro|(?:north|south|east|west)\S*|largest|second|capital|city|port|busy|crowded),?){0,5}`;
const BEFORE_A_SCENE = new RegExp(`${PLACING.source}${ON_THE_WAY} $`, 'i');
const IN_A_LIST = /^(,| and|, and) $/;

const AFTER_A_SCENE = new RegExp(
  `^(:|(['’]s)?( \\S+)? ${
    anyOf(`(is |was )?(hit|rocked|shaken|struck|gripped|\\w+ed by|placed|put|locked), under, on (\\w+ )?(lockdown|alert), in lockdown,
      shuts?, closed, closes, tense, underwater, grinds, burns, residents (flee|told|urged|warned), comes under,
      braces?, reels?, declares?, imposes?, extends?, lifts?, orders?, police (fire|clash|use)`).source
  })`,
  'i',
);
/** The city stands for its government, or is where someone comes from or is going. */
const AFTER_NO_SCENE = new RegExp(
  `^[ -]${
    anyOf(`based, bound, backed, born, listed, style, says?, said, warns?, condemns?, blames?, accuses?, claims?, denies, vows?, urges?, threatens?, sends?,
      launche[sd], offers?, to, man, woman, native, stock, firm, company, start-?up, charity, opens?, hosts?, plans?, pledges?, recalls?`)
      .source
  }`,
  'i',
);
/** "Beijing blasts Taiwan", "Tehran protests to envoy". */
const AS_A_VERB = /^ (blasts|protests|attacks|strikes|bombs|clashes|floods) (with\b|to\b|the\b|\p{Lu})/u;

interface Named {
  /** Several, if nothing says which of them is meant. */
  towns: Town[];
  /** In characters. */
  span: Span;
  /** The name is a well-known place's, and is used as that. */
  isKnown: boolean;
}

/** `context` is more text that may say which of several towns of one name is meant. */
export function scenesOf(gazetteer: Gazetteer, headline: string, context: string): Town[] {
  const named = townsNamed(gazetteer, headline, context);
  const placed: Named[] = [];
  for (const each of named) {
    const { start, end } = each.span;
    const last = placed.at(-1);
    const isListed = last !== undefined && IN_A_LIST.test(headline.slice(last.span.end, start));
    if (
      (isListed || BEFORE_A_SCENE.test(headline.slice(0, start))) &&
      !/^-(based|bound|backed)/i.test(headline.slice(end))
    )
      placed.push(each);
  }
  if (placed.length > 0) return placed.flatMap(({ towns }) => towns);
  // In "Washington weighs coup in Niger", it happens in the country.
  const [, abroad = ''] = /\b(?:in|on|from) (\p{Lu}.*)/u.exec(headline) ?? [];
  const countries = countriesListedIn(abroad);
  return named
    .filter(({ span, isKnown }) => isKnown && isScene(headline.slice(span.end)))
    .flatMap(({ towns }) => towns)
    .filter(({ country }) => countries.length === 0 || countries.some(({ code }) => code === country));
}

/** For a city that no word such as "in" places. `rest` is what follows its name. */
function isScene(rest: string): boolean {
  const isTitleCase = !/ \p{Ll}{5}/u.test(rest);
  if (AFTER_NO_SCENE.test(rest) || (!isTitleCase && AS_A_VERB.test(rest))) return false;
  const [ownPhrase = ''] = rest.split(/ (?:of|for|to|from|about) /i);
  return AFTER_A_SCENE.test(rest) || namesHarm(ownPhrase.split(' ').slice(0, 5).join(' '));
}

function townsNamed(gazetteer: Gazetteer, headline: string, context: string): Named[] {
  const words = wordsIn(headline);
  const [candidates, places] = [mentionsIn(words), placeMentionsIn(words)];
  const lengthOf = (some: Word[]): number =>
    some.reduce((sum, { gap, text }) => sum + gap.length + text.length, 0);
  const found: Named[] = [];

  for (let first = 0; first < words.length; first++) {
    const candidate = candidates.find((mention) => mention.first === first);
    const name = longestName(gazetteer, words, first) ?? fullerName(gazetteer, candidate);
    if (!name || (candidate && candidate.last > name.last)) {
      first = candidate?.last ?? first;
      continue;
    }
    const span = {
      start: lengthOf(words.slice(0, first)) + (words[first]?.gap.length ?? 0),
      end: lengthOf(words.slice(0, name.last + 1)),
    };
    const written = headline.slice(span.start, span.end);
    const pinned = pinnedDown(
      name.towns,
      places,
      { first, last: name.last },
      `${headline} ${context}`.replaceAll(written, ''),
    );
    const isOwn = ({ first: start, last }: Mention): boolean => start === first && last === name.last;
    // Beside danger, "Sydney" or "Orlando" is the city unless it is part of a longer name.
    const standsAlone = !isCapitalised(words[first - 1]) && !isCapitalised(words[name.last + 1]);
    const place =
      places.find(isOwn) ?? (candidate?.kind === 'doubtful' && standsAlone ? candidate : undefined);
    const isLittleKnown = !(candidate && isOwn(candidate)) && !isEnglishWord(written.toLowerCase());
    const town = townMeant(name.towns, place, pinned);
    if (town) found.push({ towns: [town], span, isKnown: true });
    else if (isLittleKnown) {
      const largest = name.towns[0]?.population ?? 0;
      const towns = name.towns.filter(({ population }) => population >= largest / 2);
      found.push({ towns, span, isKnown: largest >= LARGE_TOWN });
    }
    first = name.last;
  }
  return found;
}

/** The towns of one name, and the position of its last word. */
interface Name {
  towns: Town[];
  last: number;
}

function longestName(gazetteer: Gazetteer, words: Word[], first: number): Name | undefined {
  if (!isCapitalised(words[first])) return undefined;
  for (let last = Math.min(first + LONGEST_NAME_WORDS, words.length) - 1; last >= first; last--) {
    const run = words.slice(first, last + 1);
    if (!isCapitalised(run.at(-1)) || run.slice(1).some(({ gap }) => !/^([ '’-]|\. )$/.test(gap))) continue;
    const towns = gazetteer.named(run.map(({ text }) => text).join(' '));
    if (towns.length > 0) return { towns, last };
  }
  return undefined;
}

/** The gazetteer has some cities under a longer name than headlines use: Acapulco de Juárez, Basrah. */
function fullerName(gazetteer: Gazetteer, mention: Mention | undefined): Name | undefined {
  if (mention?.kind !== 'city') return undefined;
  const towns = gazetteer.startingWith(mention.key).filter(({ population }) => population >= LARGE_TOWN);
  return towns.length > 0 ? { towns, last: mention.last } : undefined;
}

function townMeant(towns: Town[], place: Mention | undefined, pinned: Town | undefined): Town | undefined {
  if (!place) return pinned;
  const isTown = ['city', 'doubtful', 'word'].includes(place.kind);
  return isTown
    ? (pinned ?? towns.find(({ country }) => place.area.startsWith(country)))
    : towns.find((town) => isWholeOf(place, town));
}

/** The name of a country or a state is a city's only if that city is large, as Singapore and New York are. */
function isWholeOf({ kind, area }: Mention, { country, name, foundAs, population }: Town): boolean {
  return (
    area.startsWith(country) &&
    population > 50_000 &&
    (kind === 'state' ? population > 500_000 : name === foundAs)
  );
}

/** The town that the rest of the text points to, by its state or its country: "Paris, Texas". */
function pinnedDown(
  towns: Town[],
  places: Mention[],
  own: Pick<Mention, 'first' | 'last'>,
  rest: string,
): Town | undefined {
  const [best] = towns;
  if (!best) return undefined;
  const regions = new Set(
    mentionsIn(wordsIn(rest)).flatMap(({ kind, area }) => (kind === 'state' ? area : [])),
  );
  const countries = new Set(countriesIn(rest).map(({ code }) => code));
  // "Lagos, Portugal" and "Portugal's Lagos".
  const beside = places.filter(
    ({ kind, first, last }) => kind === 'country' && (first === own.last + 1 || last === own.first - 2),
  );
  const isLarge = ({ population }: Town): boolean => population * MUCH_SMALLER >= best.population;
  const others = countries.has(best.country) ? [] : towns;
  return (
    towns.find(({ country, region }) => regions.has(`${country}-${region}`)) ??
    others.find(({ country }) => beside.some(({ area }) => area === country)) ??
    others.find((town) => countries.has(town.country) && isLarge(town))
  );
}
