import { addTo } from '../lists.ts';
import { wordSet } from '../text.ts';
import { type Country, countryByCodeOrName } from './countries.ts';
import { countryNameKey } from './country-name-key.ts';
import {
  BEFORE_A_PLACE,
  FIRST_NAMES,
  LAST_NAMES,
  MALWARE,
  MALWARE_NAMES,
  NAMED_AFTER_A_CITY,
  OF_A_COMPANY,
  OF_A_PLACE,
  OF_A_TRADE,
  OF_MALWARE,
  OFTEN_PEOPLE,
  OTHER_MEANINGS,
  PLAIN_AFTER_A_COUNTRY,
  THINGS,
  TITLES,
} from './homonym-signs.ts';
import { isCapitalised, type Mention, mentionsIn, type Word, wordsIn } from './place-mentions.ts';
import placeNames from './place-names.json' with { type: 'json' };

/**
 * The countries that a text is about, each once, in order: by their names, their people, their cities and their
 * provinces, unless the word means something else there. For the server only: the tables are too large for a browser.
 */
export function countriesIn(text: string): Country[] {
  return placesIn(text).countries;
}

/** `countriesIn`, and the cities among the places that show them, as they are written. */
export function placesIn(text: string): { countries: Country[]; cities: string[] } {
  const words = wordsIn(text);
  const places = placeMentionsIn(words);
  const written = ({ first, last }: Mention): string =>
    words
      .slice(first, last + 1)
      .map(({ gap, text }, at) => (at === 0 ? text : gap + text))
      .join('');
  const cities = places.filter(({ kind }) => ['city', 'doubtful', 'word'].includes(kind));
  return { countries: countriesOf(places), cities: [...new Set(cities.map(written))] };
}

/** Those of the words' mentions that mean a place. */
export function placeMentionsIn(words: Word[]): Mention[] {
  return placesAmong(mentionsIn(words), words);
}

/** Finds only the countries' own names, for a text that is known to list countries: "Japanese encephalitis - Chad". */
export function countriesListedIn(text: string): Country[] {
  return countriesOf(mentionsIn(wordsIn(text)).filter(({ kind }) => kind === 'country'));
}

function countriesOf(mentions: Mention[]): Country[] {
  return [...new Set(mentions.flatMap(({ area }) => countryByCodeOrName(area.slice(0, 2)) ?? []))];
}

interface Names {
  given: ReadonlySet<string>;
  family: ReadonlySet<string>;
  /** By name, the other areas that have a town called so. */
  namesakes: Map<string, string[]>;
}
let names: Names | undefined;

function readNames(): Names {
  const namesakes = new Map<string, string[]>();
  for (const [area, towns] of Object.entries(placeNames.namesakes)) {
    for (const key of towns.split('|').map(countryNameKey)) addTo(namesakes, key, area);
  }
  return { given: wordSet(placeNames.givenNames), family: wordSet(placeNames.surnames), namesakes };
}

/** A mention and its neighbouring words. `before` and `after` are absent where the neighbour is a place too. */
interface Setting {
  mention: Mention;
  before?: Word;
  after?: Word;
  afterNext?: Word;
  /** The place that follows its comma: Texas in "Paris, Texas". */
  within?: Mention;
  /** "Valdosta, Georgia": it follows a comma and a name that is no well-known place. */
  followsTown: boolean;
}

/** Drops the mentions that mean a person, a company or a thing, and decides which place each of the others means. */
function placesAmong(mentions: Mention[], words: Word[]): Mention[] {
  if (mentions.length === 0) return [];
  names ??= readNames();
  const known = names;
  const keys = new Set(words.map(({ key }) => key));
  // In a title-case headline, a capital is no sign of a name.
  const isTitleCase = !words.some(({ text }) => /^(?!with$|from$|over$|into$|amid$)\p{Ll}{4}/u.test(text));

  const settings = mentions.map((mention, at) =>
    settingOf(mention, mentions[at - 1], mentions[at + 1], words),
  );
  const people = new Set(
    settings.filter((each) => isPerson(each, known, isTitleCase)).map(({ mention }) => mention.key),
  );
  const places = settings.filter(
    (each) =>
      !people.has(each.mention.key) && !isThing(each) && !isCompanyOrMalware(each) && isBorneOut(each),
  );
  const isAmerican = places.some(({ mention }) => isInAmerica(mention, known));

  const meant = places.flatMap((setting) => {
    const area = areaMeant(setting, keys, isAmerican);
    return area ? [{ ...setting, mention: { ...setting.mention, area } }] : [];
  });
  const areas = new Set(meant.map(({ mention }) => mention.area));
  return meant.filter((setting) => !isNamesake(setting, areas, known)).map(({ mention }) => mention);
}

function settingOf(
  mention: Mention,
  earlier: Mention | undefined,
  later: Mention | undefined,
  words: Word[],
): Setting {
  const [before, own, after] = [words[mention.first - 1], words[mention.first], words[mention.last + 1]];
  const isPlace = (other?: Mention): boolean =>
    other !== undefined && !['doubtful', 'word'].includes(other.kind);
  const followsPlace = earlier?.last === mention.first - 1 && isPlace(earlier);
  const precedesPlace = later?.first === mention.last + 1 && isPlace(later);
  const touches = own?.gap === ' ' || (own?.gap === '. ' && TITLES.has(before?.key ?? ''));
  return {
    mention,
    before: touches && !followsPlace ? before : undefined,
    after: /^[ -]$/.test(after?.gap ?? '') && !precedesPlace ? after : undefined,
    afterNext: words[mention.last + 2],
    within: precedesPlace && after?.gap === ', ' ? later : undefined,
    followsTown:
      own?.gap === ', ' &&
      isCapitalised(before) &&
      !followsPlace &&
      !(earlier?.last === mention.first - 1 && earlier.area === mention.area),
  };
}

function isPerson(
  { mention: { kind, key }, before, after }: Setting,
  known: Names,
  isTitleCase: boolean,
): boolean {
  if (kind === 'demonym' || kind === 'other') return false;
  const isName = known.given.has(key) || known.family.has(key);
  const [mayBeFirst, mayBeLast] =
    kind === 'country' ? [FIRST_NAMES.has(key), LAST_NAMES.has(key)] : [known.given.has(key), isName];
  if (before && (mayBeFirst || mayBeLast) && TITLES.has(before.key)) return true;
  if (before && mayBeLast && isCapitalised(before) && known.given.has(before.key)) return true;

  if (!after || !mayBeFirst || !/^\p{Lu}\p{Ll}/u.test(after.text) || after.gap !== ' ') return false;
  if (OF_A_PLACE.has(after.key)) return false;
  return known.family.has(after.key) || (OFTEN_PEOPLE.has(key) && !isTitleCase);
}

function isThing({ mention: { kind }, after }: Setting): boolean {
  const next = after?.key ?? '';
  if (kind === 'demonym') return THINGS.has(next) && !(/^(road|street)$/.test(next) && !isCapitalised(after));
  const isPlain = PLAIN_AFTER_A_COUNTRY.has(next) && !(/^(road|street)$/.test(next) && isCapitalised(after));
  return (THINGS.has(next) && !isPlain) || (kind !== 'country' && NAMED_AFTER_A_CITY.has(next));
}

function isCompanyOrMalware({ mention: { kind, key }, after, afterNext }: Setting): boolean {
  const [next, second] = [after?.key ?? '', afterNext?.key ?? ''];
  if (kind === 'country' || kind === 'demonym') return MALWARE_NAMES.has(key) && MALWARE.has(next);
  if (MALWARE.has(next)) return OF_MALWARE.has(second);
  return OF_A_COMPANY.has(next) && isCapitalised(after) && !OF_A_TRADE.has(second);
}

/** A city whose name is also a person's or an ordinary word needs context, as in "near Reading" or "Victoria police". */
function isBorneOut({ mention: { kind, area }, before, after, within }: Setting): boolean {
  if (kind !== 'doubtful' && kind !== 'word') return kind !== 'other';
  if (within?.area.startsWith(area)) return true;
  if (kind === 'doubtful' && OF_A_PLACE.has(after?.key ?? '')) return true;
  return BEFORE_A_PLACE.has(before?.key ?? '') && !isCapitalised(after);
}

/**
 * Whether the mention suggests that "Georgia" is the US state: it is a US state or city, or a town such as Athens that
 * the state also has. "Washington" does not count, since it usually means the government.
 */
function isInAmerica({ kind, key, area }: Mention, known: Names): boolean {
  if (kind === 'country' || kind === 'demonym' || key === 'washington') return false;
  return area.startsWith('US') || (known.namesakes.get(key)?.includes('US-GA') ?? false);
}

function areaMeant(
  { mention, followsTown }: Setting,
  keys: ReadonlySet<string>,
  isAmerican: boolean,
): string | undefined {
  const other = Object.hasOwn(OTHER_MEANINGS, mention.key) ? OTHER_MEANINGS[mention.key] : undefined;
  const holdsAny = (words: ReadonlySet<string>): boolean => [...words].some((word) => keys.has(word));
  if (!other || holdsAny(other.unless)) return mention.area;
  const isState = other.area === 'US-GA' && (isAmerican || followsTown);
  return isState || holdsAny(other.signs) ? other.area : mention.area;
}

/** Whether a smaller place of the same name is meant: "Paris, Texas", or Tripoli in a text that names Lebanon. */
function isNamesake({ mention, within }: Setting, areas: ReadonlySet<string>, known: Names): boolean {
  const elsewhere = known.namesakes.get(mention.key) ?? [];
  if (mention.kind === 'country') return within?.kind === 'state' && elsewhere.includes(within.area);
  return elsewhere.some(
    (area) => areas.has(area) || (within?.kind === 'country' && area.startsWith(within.area)),
  );
}
