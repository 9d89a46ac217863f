import type { Db } from '#server/platform/database/engine.ts';
import { untilChanged } from '#server/platform/database/remembered.ts';
import { countRows } from '#server/platform/database/rows.ts';
import type { Document, ListQuery } from '#server/platform/documents/collection.ts';
import type { Page } from '#shared/api/replies.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import { DEFAULT_TLP, isWithin, type Tlp } from '#shared/tlp.ts';
import { documentsOf, isOurOwn, itemsMatching, newestFirst, publicUnlessCleared } from './readable.ts';
import { tallyBy } from './tallies.ts';

export async function listItems(
  db: Db,
  collection: FeedCollection,
  query: ListQuery,
  ceiling: Tlp,
): Promise<Page<Document>> {
  const matching = publicUnlessCleared(itemsMatching(db, collection, query.filters), ceiling);
  const items = await documentsOf(newestFirst(matching).limit(query.limit).offset(query.offset));
  // What a reader has seen changes while the feed does not, so that count can't be remembered.
  if (query.filters.newTo) return { items, total: await countRows(matching) };
  const isFiltered = Object.values(query.filters).some(Boolean);
  const total = isFiltered
    ? await untilChanged(db, collection, [query.filters, ceiling], () => countRows(matching))
    : await countAll(db, collection, ceiling);
  return { items, total };
}

async function countAll(db: Db, collection: FeedCollection, ceiling: Tlp): Promise<number> {
  const bySource = await tallyBy(db, collection, 'source');
  const withheld = isWithin(DEFAULT_TLP, ceiling)
    ? 0
    : await countRows(itemsMatching(db, collection, {}).where(isOurOwn));
  return [...bySource.values()].reduce((sum, count) => sum + count, 0) - withheld;
}

export async function readItem(
  db: Db,
  collection: FeedCollection,
  id: string,
  ceiling: Tlp = 'RED',
): Promise<Document | undefined> {
  const [item] = await documentsOf(
    publicUnlessCleared(itemsMatching(db, collection, {}), ceiling).where('id', '=', id),
  );
  return item;
}
