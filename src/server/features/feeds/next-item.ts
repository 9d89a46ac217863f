import { isDeepStrictEqual } from 'node:util';
import type { Document } from '#server/platform/documents/collection.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import { type Fields, isFields } from '#shared/fields.ts';
import { completeEvent } from './complete-event.ts';
import { utcDates } from './utc-dates.ts';

/** The given fields laid over the stored ones, in the forms that the API promises. */
export function nextItem(
  collection: FeedCollection,
  { arrivedAt: _keptByServer, ...given }: Document,
  stored?: Document,
): Document {
  const dated = { ...given, ...utcDates(collection, given) };
  const fields = collection === 'scraped_events' ? completeEvent(dated, stored) : dated;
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
