import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { Document } from '#server/platform/documents/collection.ts';
import { isEmpty } from '#server/platform/edits/merge.ts';
import { timestamp } from '#server/platform/time.ts';
import { parseDate } from '#server/sources/reading/dates.ts';
import { levelOfWords, UNKNOWN_LEVEL } from '#server/sources/reading/severity.ts';
import { countriesOfEvent } from '#shared/countries/countries.ts';
import { countryAt } from '#shared/countries/country-at.ts';
import { countriesOfLocation } from '#shared/countries/event-location.ts';
import { readCountry } from '#shared/countries/read-country.ts';
import type { Position } from '#shared/distance.ts';
import { FEED_KINDS, type FeedCollection } from '#shared/feeds/kinds.ts';
import { type Fields, isFields, textAt } from '#shared/fields.ts';

/** The given fields laid over the stored ones, in the forms that the API promises. */
export function nextItem(
  collection: FeedCollection,
  { arrivedAt: _keptByServer, ...given }: Document,
  stored?: Document,
): Document {
  const dated = { ...given, ...utcDates(collection, given) };
  const fields = FEED_KINDS[collection].shape === 'event' ? completeEvent(dated, stored) : dated;
  const item = { ...stored, ...fields, id: stored?.id ?? given.id };
  return withTextsAsSent(item, given, stored);
}

/** `asSent` keeps each text that the server rewrote, for as long as that field keeps its value. */
function withTextsAsSent(item: Document, given: Fields, stored?: Document): Document {
  const { asSent: earlier, ...fields } = item;
  const standing = Object.entries(isFields(earlier) ? earlier : {}).filter(
    ([field]) => !stored || isDeepStrictEqual(item[field], stored[field]),
  );
  const rewritten = Object.entries(given).filter(
    ([field, text]) => field !== 'id' && typeof text === 'string' && text !== '' && item[field] !== text,
  );
  const texts = [...standing, ...rewritten, ...rewrittenCountries(item, given)];
  return texts.length > 0 ? { ...fields, asSent: Object.fromEntries(texts) } : fields;
}

function rewrittenCountries(
  { countries: stored }: Document,
  { countries: given }: Fields,
): [string, string][] {
  const isRewritten =
    Array.isArray(given) &&
    Array.isArray(stored) &&
    given !== stored &&
    given.some((name) => !stored.includes(name));
  return isRewritten ? [['countries', given.join('; ')]] : [];
}

const inUtc = z.union([z.iso.datetime(), z.iso.date()]);
const CLOCK = /\d:\d\d/;
const MIDNIGHT = 'T00:00:00.000Z';

/** Rewrites as ISO 8601 in UTC those of the item's dates that are in another readable form. */
function utcDates(collection: FeedCollection, item: Fields): Fields {
  const dates: Fields = {};
  const { shape, dateField } = FEED_KINDS[collection];
  for (const field of shape === 'event' ? [dateField, 'endsAt'] : [dateField]) {
    const written = item[field];
    if (typeof written !== 'string' || inUtc.safeParse(written).success) continue;
    const moment = parseDate(written);
    // A date that was sent without a time is stored without one.
    if (moment) dates[field] = CLOCK.test(written) ? moment : moment.replace(MIDNIGHT, '');
  }
  return dates;
}

/** Gives every event its countries, a level and an ended flag, however it arrives. Given values win over derived ones. */
function completeEvent(given: Fields, stored: Fields = {}): Fields {
  const event = { ...stored, ...given };
  const hasChanged = (...fields: string[]): boolean => fields.some((field) => event[field] !== stored[field]);

  const keptLevel = hasChanged('severity') ? undefined : stored.level;
  const keptEnded = hasChanged('endsAt') && hasLapsed(stored) ? undefined : stored.ended;
  return {
    ...given,
    ...countryFields(given, stored),
    level: given.level ?? keptLevel ?? levelOfWords(textAt(event, 'severity')) ?? UNKNOWN_LEVEL,
    ended: ('ended' in given ? given.ended : keptEnded) === true || hasLapsed(event),
  };
}

function hasLapsed(event: Fields): boolean {
  const endsAt = parseDate(textAt(event, 'endsAt'));
  return endsAt !== null && endsAt <= timestamp();
}

/** There are 250 countries, so a longer list is of something else. */
const LONGEST_LIST = 500;

/** `country` and `countries` for an event with the given fields laid over the stored ones. */
function countryFields(given: Fields, stored: Fields): Fields {
  const codes = [...new Set(countriesAfter(given, stored))];
  const { countries } = { ...stored, ...given };
  // A script may already use a field called `countries` for something else.
  const isOtherUse = codesIn(countries).length === 0 && !isEmpty(countries);
  return { country: codes[0] ?? null, ...(!isOtherUse && { countries: codes }) };
}

function countriesAfter(given: Fields, stored: Fields): string[] {
  const event = { ...stored, ...given };
  const [said, listed] = [codesIn(given.country), codesIn(given.countries)];
  const [first] = said;
  // A script may read an event, correct `country` and send it all back. The unchanged list must not undo that.
  const isEcho =
    first !== undefined && !listed.includes(first) && isDeepStrictEqual(given.countries, stored.countries);
  if (listed.length > 0 && !isEcho) return [...said, ...listed];
  if (said.length > 1) return said;

  const hasMoved = event.latitude !== stored.latitude || event.longitude !== stored.longitude;
  const held = hasMoved ? [] : statedEarlier(stored).slice(0, 'countries' in given ? 1 : undefined);
  if (held.length > 1 && (!first || held[0] === first)) return held;

  const named = countriesByPlace(event);
  const lead = first ?? held[0];
  if (!lead) return named;
  return named.includes(lead) ? [lead, ...named] : [lead];
}

/** The stored countries, unless they were only worked out from the place and so should follow it. */
function statedEarlier(stored: Fields): string[] {
  const held = [...new Set([...countriesOfEvent(stored), ...codesIn(stored.countries)])];
  if (held.length === 0) return held;
  const position = positionOf(stored);
  // An event that was stored without `countries` got its country from the outlines alone.
  const wasByOutline = stored.countries === undefined && position !== null && held[0] === countryAt(position);
  return wasByOutline || isDeepStrictEqual(held, countriesByPlace(stored)) ? [] : held;
}

function countriesByPlace(event: Fields): string[] {
  return countriesOfLocation(textAt(event, 'location'), positionOf(event));
}

function positionOf({ latitude, longitude }: Fields): Position | null {
  return typeof latitude === 'number' && typeof longitude === 'number' ? { latitude, longitude } : null;
}

/** The countries in a list, or in a text that names nothing else. */
function codesIn(value: unknown): string[] {
  if (typeof value === 'string') {
    const whole = readCountry(value);
    const parts = value.split(/[,;]/, LONGEST_LIST + 1).filter((part) => part.trim() !== '');
    const codes = whole ? [whole.code] : codesIn(parts);
    return whole || codes.length === parts.length ? codes : [];
  }
  const isListOfTexts =
    Array.isArray(value) && value.length <= LONGEST_LIST && value.every((each) => typeof each === 'string');
  return isListOfTexts ? value.flatMap((name) => readCountry(name)?.code ?? []) : [];
}
