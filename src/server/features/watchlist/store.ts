import { type Expression, sql } from 'kysely';
import { countRows, type Db, engineOf, exclusively, fromJson, overwrite } from '#server/platform/db.ts';
import { type Document, documentJson, type ListQuery } from '#server/platform/documents/collection.ts';
import { itemsOfPage, type LongPage, type Range } from '#server/platform/documents/pages.ts';
import { versionColumn } from '#server/platform/edits/edits.ts';
import { randomId } from '#server/platform/ids.ts';
import { inBatches, repeatInSlices } from '#server/platform/pacing.ts';
import type { Reader } from '#server/platform/reader.ts';
import type { AnyWatch, Watch } from '#shared/api/watches.ts';
import { fold } from '#shared/text.ts';
import { textFilter } from '#shared/text-filter.ts';
import { extraOf, ownerOf, watchName } from '#shared/watches/fields.ts';
import { WATCH_KINDS, type WatchCollection } from '#shared/watches/kinds.ts';
import { readableWatches } from './readable.ts';
import { identityOf } from './stored-form.ts';

type Watches = ReturnType<typeof readableWatches>;

/** A query that selects some watches. */
export type WatchSeqs = Expression<{ watchSeq: number | null }>;

const ROWS_AT_ONCE = 500;

/** Held by whoever changes a watch, or needs it to stay. */
export const WATCHLIST_LOCK = 'watchlist';

export function changeWatchlist<Result>(db: Db, work: (trx: Db) => Promise<Result>): Promise<Result> {
  return exclusively(db, WATCHLIST_LOCK, work);
}

/** The columns by which a watch is found and sorted. */
export function keysOf(any: AnyWatch): { identity: string; name: string } {
  return { identity: identityOf(any), name: fold(watchName(any)).slice(0, 300) };
}

/** Adds or replaces them. No two may have the same collection and id. */
export async function storeWatches(trx: Db, watches: AnyWatch[]): Promise<void> {
  for await (const batch of inBatches(watches, ROWS_AT_ONCE)) {
    // One mark for all, so that they share a page of its index.
    const unmatched = randomId();
    const rows = batch.map((any) => ({
      collection: any.collection,
      id: any.watch.id,
      ...keysOf(any),
      unmatched,
      data: documentJson(any.watch),
    }));
    const stored = await trx
      .insertInto('watches')
      .values(rows)
      .onConflict(overwrite(['collection', 'id'], ['identity', 'name', 'unmatched', 'data']))
      .returning('seq as watchSeq')
      .execute();
    await logChanges(trx, stored);
  }
}

/** Its alerts go with it. */
export async function deleteWatch(trx: Db, collection: WatchCollection, id: string): Promise<boolean> {
  const deleted = await trx
    .deleteFrom('watches')
    .where('collection', '=', collection)
    .where('id', '=', id)
    .returning('seq as watchSeq')
    .execute();
  if (deleted.length > 0) await logChanges(trx, deleted);
  return deleted.length > 0;
}

/** Writers hold the watchlist's lock, so the log is in the order of their commits. */
async function logChanges(trx: Db, changed: { watchSeq: number }[]): Promise<void> {
  const seqs = changed.map(({ watchSeq }) => watchSeq);
  await trx.deleteFrom('watch_changes').where('watchSeq', 'in', seqs).execute();
  await trx.insertInto('watch_changes').values(changed).execute();
}

/** Those that exist, by id. */
export async function findWatches<Name extends WatchCollection>(
  db: Db,
  reader: Reader,
  collection: Name,
  ids: string[],
): Promise<Map<string, Watch<Name>>> {
  if (ids.length === 0) return new Map();
  const rows = await watchesOf(db, reader, collection)
    .select(['id', 'data'])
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
): Promise<LongPage<Document>> {
  let watches = watchesOf(db, reader, collection);
  if (except) {
    // By identity, because only one of two watches of the same thing has the alerts.
    const excepted = readableWatches(db, reader).select('identity').where(sql<boolean>`seq in ${except}`);
    watches = watches.where('identity', 'not in', excepted);
  }
  for (const [field, values] of Object.entries(fields)) {
    if (values) watches = watches.where(engineOf(db).jsonField('data', field), 'in', values);
  }
  function itemsOf(chosen: Watches, range: Range): AsyncGenerator<Document> {
    const ordered = chosen
      .select(['seq', versionColumn(collection, 'watches.id')])
      .orderBy('name')
      .orderBy('seq');
    return itemsOfPage(ordered, 'seq', range, ({ version, data }) => ({
      version,
      ...fromJson<Document>(data),
    }));
  }
  if (!q.some((text) => text.trim()))
    return { items: itemsOf(watches, { limit, offset }), total: await countRows(watches) };

  // Watches have no index of their texts, so they are read through.
  const found: number[] = [];
  const isWanted = holdsTexts(q);
  await readInOrder(watches, (row) => isWanted(watchOf(row)) && found.push(row.seq));
  const seqs = found.slice(offset, offset + limit);
  const page = readableWatches(db, reader).where('seq', 'in', seqs);
  return { items: seqs.length > 0 ? itemsOf(page, { limit, offset: 0 }) : [], total: found.length };
}

function watchesOf(db: Db, reader: Reader, collection: WatchCollection): Watches {
  return readableWatches(db, reader).where('collection', '=', collection);
}

export function watchOf({ collection, data }: { collection: string; data: string }): AnyWatch {
  return { collection, watch: fromJson(data) } as AnyWatch;
}

export async function allWatches<Name extends WatchCollection>(
  db: Db,
  reader: Reader,
  collection: Name,
): Promise<Watch<Name>[]> {
  const found: Watch<Name>[] = [];
  await readInOrder(watchesOf(db, reader, collection), ({ data }) => found.push(fromJson(data)));
  return found;
}

/** By name, a few at a time, because there may be 100,000. */
async function readInOrder(
  watches: Watches,
  take: (row: { seq: number; collection: string; data: string }) => void,
): Promise<void> {
  let rest = watches;
  await repeatInSlices(async () => {
    const rows = await rest
      .select(['name', 'seq', 'collection', 'data'])
      .orderBy('name')
      .orderBy('seq')
      .limit(ROWS_AT_ONCE)
      .execute();
    for (const row of rows) take(row);
    const last = rows[ROWS_AT_ONCE - 1];
    if (last)
      rest = watches.where((row) => row(row.refTuple('name', 'seq'), '>', row.tuple(last.name, last.seq)));
    return last !== undefined;
  });
}

/** Tells whether all the words are in a watch's name, other names, domain, people, countries, owner or other columns. */
function holdsTexts(wanted: readonly string[]): (any: AnyWatch) => boolean {
  const filters = wanted.map(textFilter);
  return ({ collection, watch }) => {
    const { nameOf, textsOf } = WATCH_KINDS[collection];
    const values = [
      nameOf(watch),
      ...(textsOf?.(watch) ?? []),
      ownerOf(watch),
      ...Object.values(extraOf(watch)),
    ];
    const texts = values.filter((value) => typeof value === 'string');
    return filters.every((holds) => holds(texts));
  };
}
