import { sql } from 'kysely';
import type { Db } from '#server/platform/database/engine.ts';
import { engineOf, exclusively } from '#server/platform/database/engine-of.ts';
import { countRows, fromJson } from '#server/platform/database/rows.ts';
import { defineSetting, type Setting } from '#server/platform/database/settings.ts';
import { type Document, documentJson, type ListQuery } from '#server/platform/documents/collection.ts';
import { randomId } from '#server/platform/ids.ts';
import { inBatches } from '#server/platform/pacing.ts';
import type { WatchSeqs } from '#server/platform/portal.ts';
import { type Reader, THE_PORTAL } from '#server/platform/reader.ts';
import type { Page } from '#shared/api/replies.ts';
import type { AnyWatch, Watch } from '#shared/api/watches.ts';
import { fold } from '#shared/text.ts';
import { textFilter } from '#shared/text-filter.ts';
import { extraOf, watchName } from '#shared/watches/fields.ts';
import type { WatchCollection } from '#shared/watches/kinds.ts';
import { WATCH_KINDS } from '#shared/watches/kinds.ts';
import { readableWatches } from './readable.ts';
import { identityOf } from './stored-form.ts';

/** Each save gives `unmatched` a new mark, which stays until the watch has been matched against history. */
export type StoredWatch = AnyWatch & { seq: number; unmatched: string | null };

const ROWS_AT_ONCE = 500;

/** Changes with every change to the watchlist, so that any process can tell when its copy is out of date. */
export const watchlistVersion: Setting<string> = defineSetting('watchlist-version', '');

/** Held by whoever changes a watch, or needs it to stay. */
export const WATCHLIST_LOCK = 'watchlist';

export function changeWatchlist<Result>(db: Db, work: (trx: Db) => Promise<Result>): Promise<Result> {
  return exclusively(db, WATCHLIST_LOCK, async (trx) => {
    await watchlistVersion.write(trx, randomId());
    return work(trx);
  });
}

/** The columns by which a watch is found and sorted. */
export function keysOf(any: AnyWatch): { identity: string; name: string } {
  return { identity: identityOf(any), name: fold(watchName(any)).slice(0, 300) };
}

/** Adds or replaces them. No two may have the same collection and id. */
export async function storeWatches(trx: Db, watches: AnyWatch[]): Promise<void> {
  for await (const batch of inBatches(watches, ROWS_AT_ONCE)) {
    const rows = batch.map((any) => ({
      collection: any.collection,
      id: any.watch.id,
      ...keysOf(any),
      unmatched: randomId(),
      data: documentJson(any.watch),
    }));
    await trx
      .insertInto('watches')
      .values(rows)
      .onConflict((conflict) =>
        conflict.columns(['collection', 'id']).doUpdateSet(({ ref }) => ({
          identity: ref('excluded.identity'),
          name: ref('excluded.name'),
          unmatched: ref('excluded.unmatched'),
          data: ref('excluded.data'),
        })),
      )
      .execute();
  }
}

/** Those that exist, by id. */
export async function findWatches<Name extends WatchCollection>(
  db: Db,
  reader: Reader,
  collection: Name,
  ids: string[],
): Promise<Map<string, Watch<Name>>> {
  if (ids.length === 0) return new Map();
  const rows = await readableWatches(db, reader)
    .select(['id', 'data'])
    .where('collection', '=', collection)
    .where('id', 'in', ids)
    .execute();
  return new Map(rows.map((row) => [row.id, fromJson<Watch<Name>>(row.data)]));
}

export async function findWatch<Name extends WatchCollection>(
  db: Db,
  reader: Reader,
  collection: Name,
  id: string,
): Promise<Watch<Name> | undefined> {
  return (await findWatches(db, reader, collection, [id])).get(id);
}

export async function listWatches(
  db: Db,
  reader: Reader,
  collection: WatchCollection,
  { filters: { q = [], ...fields }, limit, offset }: ListQuery,
  except?: WatchSeqs,
): Promise<Page<Document>> {
  let watches = readableWatches(db, reader).where('collection', '=', collection);
  if (except) {
    // By identity, because only one of two watches of the same thing has the alerts.
    const excepted = readableWatches(db, reader).select('identity').where(sql<boolean>`seq in ${except}`);
    watches = watches.where('identity', 'not in', excepted);
  }
  for (const [field, values] of Object.entries(fields)) {
    if (values) watches = watches.where(engineOf(db).jsonField('data', field), 'in', values);
  }
  const ordered = watches.select(['collection', 'data']).orderBy('name').orderBy('seq');
  if (!q.some((text) => text.trim())) {
    const rows = await ordered.limit(limit).offset(offset).execute();
    return { items: rows.map((row) => watchOf(row).watch), total: await countRows(watches) };
  }

  // A watchlist is small enough to be read through, so it has no index of its texts.
  const found: Document[] = [];
  const isWanted = holdsTexts(q);
  for await (const rows of inBatches(await ordered.execute(), ROWS_AT_ONCE)) {
    for (const any of rows.map(watchOf)) if (isWanted(any)) found.push(any.watch);
  }
  return { items: found.slice(offset, offset + limit), total: found.length };
}

export function watchOf({ collection, data }: { collection: string; data: string }): AnyWatch {
  return { collection, watch: fromJson(data) } as AnyWatch;
}

export async function allWatches<Name extends WatchCollection>(
  db: Db,
  reader: Reader,
  collection: Name,
): Promise<Watch<Name>[]> {
  const rows = await readableWatches(db, reader)
    .select('data')
    .where('collection', '=', collection)
    .orderBy('name')
    .orderBy('seq')
    .execute();
  return rows.map(({ data }) => fromJson<Watch<Name>>(data));
}

export async function readWatchlist(db: Db): Promise<StoredWatch[]> {
  const rows = await readableWatches(db, THE_PORTAL)
    .select(['seq', 'collection', 'unmatched', 'data'])
    .execute();
  return rows.map(({ seq, unmatched, ...row }) => ({ seq, unmatched, ...watchOf(row) }));
}

export async function unmatchedMarks(db: Db): Promise<Set<StoredWatch['unmatched']>> {
  const rows = await readableWatches(db, THE_PORTAL)
    .select('unmatched')
    .where('unmatched', '>', '')
    .execute();
  return new Set(rows.map(({ unmatched }) => unmatched));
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

/** Tells whether all the words are in a watch's name, other names, domain, people, countries or other columns. */
function holdsTexts(wanted: readonly string[]): (any: AnyWatch) => boolean {
  const filters = wanted.map(textFilter);
  return ({ collection, watch }) => {
    const { nameOf, textsOf } = WATCH_KINDS[collection];
    const values = [nameOf(watch), ...(textsOf?.(watch) ?? []), ...Object.values(extraOf(watch))];
    const texts = values.filter((value) => typeof value === 'string');
    return filters.every((holds) => holds(texts));
  };
}
