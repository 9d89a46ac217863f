import { isDeepStrictEqual } from 'node:util';
import { countRows } from '#server/platform/database/count-rows.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { engineOf, exclusively } from '#server/platform/database/engine-of.ts';
import { fromJson } from '#server/platform/database/json-column.ts';
import { containing } from '#server/platform/database/like-pattern.ts';
import { defineSetting, type Setting } from '#server/platform/database/settings.ts';
import { derivedId, randomId } from '#server/platform/ids.ts';
import type { Page } from '#shared/api/replies.ts';
import type { AnyWatch, Watch } from '#shared/api/watches.ts';
import { fold } from '#shared/text.ts';
import { watchName } from '#shared/watch-name.ts';
import type { WatchCollection } from '#shared/watchlist.ts';
import { type Document, documentJson, type ListQuery } from '../collections/index.ts';

export type StoredWatch = AnyWatch & { seq: number; unmatched: string | null };

/** Changes with every change to the watchlist, so that any process can tell when its copy is out of date. */
export const watchlistVersion: Setting<string> = defineSetting('watchlist-version', '');

export function changeWatchlist<Result>(db: Db, work: (trx: Db) => Promise<Result>): Promise<Result> {
  return exclusively(db, 'watchlist', async (trx) => {
    await watchlistVersion.write(trx, randomId());
    return work(trx);
  });
}

/** What makes two rows of a spreadsheet the same watch, whatever else about it has changed. */
export function identityOf(any: AnyWatch): string {
  const text =
    any.collection === 'trips' ? `${any.watch.traveller} ${any.watch.legs[0]?.from}` : watchName(any);
  const country = any.collection === 'sites' ? any.watch.country : '';
  return derivedId(`${fold(text).replace(/\s+/g, ' ')}\n${country}`);
}

export async function storeWatch(
  trx: Db,
  any: AnyWatch,
  before: Document | undefined,
): Promise<'added' | 'updated' | 'unchanged'> {
  const data = documentJson(any.watch);
  if (isDeepStrictEqual(fromJson(data), before)) return 'unchanged';
  const row = {
    identity: identityOf(any),
    name: fold(watchName(any)).slice(0, 300),
    unmatched: randomId(),
    data,
  };
  await trx
    .insertInto('watches')
    .values({ collection: any.collection, id: any.watch.id, ...row })
    .onConflict((conflict) => conflict.columns(['collection', 'id']).doUpdateSet(row))
    .execute();
  return before ? 'updated' : 'added';
}

export async function findWatch<Name extends WatchCollection>(
  db: Db,
  collection: Name,
  by: { id: string } | { identity: string },
): Promise<Watch<Name> | undefined> {
  const row = await db
    .selectFrom('watches')
    .select('data')
    .where('collection', '=', collection)
    .where((where) => where.and(by))
    .executeTakeFirst();
  return row && fromJson<Watch<Name>>(row.data);
}

export async function listWatches(
  db: Db,
  collection: WatchCollection,
  query: ListQuery,
): Promise<Page<Document>> {
  const { q = [], ...fields } = query.filters;
  let watches = db.selectFrom('watches').where('collection', '=', collection);
  for (const text of q) watches = watches.where(containing('name', fold(text.trim())));
  for (const [field, values] of Object.entries(fields)) {
    if (values) watches = watches.where(engineOf(db).jsonFieldIn('data', field, values));
  }
  const rows = await watches
    .select('data')
    .orderBy('name')
    .orderBy('seq')
    .limit(query.limit)
    .offset(query.offset)
    .execute();
  return { items: rows.map(({ data }) => fromJson<Document>(data)), total: await countRows(watches) };
}

export async function allWatches<Name extends WatchCollection>(
  db: Db,
  collection: Name,
): Promise<Watch<Name>[]> {
  const rows = await db
    .selectFrom('watches')
    .select('data')
    .where('collection', '=', collection)
    .orderBy('name')
    .execute();
  return rows.map(({ data }) => fromJson<Watch<Name>>(data));
}

export async function readWatchlist(db: Db, which: 'all' | 'unmatched'): Promise<StoredWatch[]> {
  const rows = await db
    .selectFrom('watches')
    .select(['seq', 'collection', 'unmatched', 'data'])
    .$if(which === 'unmatched', (query) => query.where('unmatched', '>', ''))
    .execute();
  return rows.map(({ data, ...row }) => ({ ...row, watch: fromJson(data) }) as StoredWatch);
}

/** A watch that was saved again meanwhile stays unmatched. */
export async function markMatched(db: Db, watches: StoredWatch[]): Promise<void> {
  await db
    .updateTable('watches')
    .set({ unmatched: null })
    .where(
      'unmatched',
      'in',
      watches.map(({ unmatched }) => unmatched),
    )
    .execute();
}

/** Its alerts go with it. */
export async function deleteWatch(trx: Db, collection: WatchCollection, id: string): Promise<boolean> {
  const result = await trx
    .deleteFrom('watches')
    .where('collection', '=', collection)
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  return result.numDeletedRows > 0n;
}
