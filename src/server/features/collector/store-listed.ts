import { inBatches } from '#server/platform/batches.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { exclusively } from '#server/platform/database/engine-of.ts';
import { toJson } from '#server/platform/database/json-column.ts';
import { derivedId } from '#server/platform/ids.ts';
import { timestamp } from '#server/platform/time.ts';
import type { ParsedItem } from '#server/sources/source-kind.ts';
import type { Fields } from '#shared/fields.ts';
import type { UpsertCounts } from '../collections/index.ts';
import { findItems, type StoredItem, writeItem } from '../feeds/index.ts';
import { findListings, storeListings } from './listing-store.ts';
import type { Source } from './source-store.ts';

const BATCH_SIZE = 100;

/** A parsed item whose keys are hashed, so that they are short and safe in an address. */
interface Listed {
  key: string;
  keys: string[];
  fields: Fields;
}

/** Stores what is new, or has changed since this source last listed it. Of two with one key, the first counts. */
export async function storeListed(db: Db, source: Source, items: ParsedItem[]): Promise<UpsertCounts> {
  const counts = { added: 0, updated: 0 };
  const seen = new Set<string>();
  for await (const batch of inBatches(items, BATCH_SIZE)) {
    const listed = batch.filter(({ key }) => !seen.has(key) && seen.add(key)).map(toListed);
    if (listed.length === 0) continue;
    const stored = await exclusively(db, source.collection, (trx) => storeBatch(trx, source, listed));
    counts.added += stored.added;
    counts.updated += stored.updated;
  }
  return counts;
}

function toListed({ key, aliases = [], fields }: ParsedItem): Listed {
  return { key: derivedId(key), keys: [key, ...aliases].map(derivedId), fields };
}

async function storeBatch(trx: Db, source: Source, batch: Listed[]): Promise<UpsertCounts> {
  const { id: sourceId, collection } = source;
  const keys = batch.flatMap((listed) => listed.keys);
  const listings = await findListings(trx, collection, keys);
  const items = await findItems(trx, collection, [
    ...keys,
    ...listings.flatMap(({ itemId }) => itemId ?? []),
  ]);

  const counts = { added: 0, updated: 0 };
  const changed = [];
  for (const { key, keys, fields } of batch) {
    const data = toJson(fields);
    const earlier = listings.filter((listing) => keys.includes(listing.key));
    const isKnown = earlier.some((own) => own.sourceId === sourceId && own.key === key && own.data === data);
    if (isKnown || earlier.some(({ itemId }) => itemId === null)) continue;

    const ids = [...earlier.flatMap(({ itemId }) => itemId ?? []), ...keys];
    const stored = ids.map((id) => items.get(id)).find(Boolean);
    const write = await writeItem(trx, collection, { ...completed(fields, source, stored), id: key }, stored);
    items.set(write.item.id, write);
    changed.push({ sourceId, key, itemSeq: write.seq, data });
    if (write.outcome !== 'unchanged') counts[write.outcome]++;
  }
  await storeListings(trx, changed);
  return counts;
}

function completed(fields: Fields, source: Source, stored: StoredItem | undefined): Fields {
  const now = timestamp();
  // A publisher's local time, read as UTC, can lie ahead and would pin the item to the top of the table.
  const isAhead = typeof fields.date === 'string' && fields.date > now;
  return {
    source: stored?.item.source ?? source.name,
    ...fields,
    ...(isAhead && { date: stored?.item.date ?? now }),
  };
}
