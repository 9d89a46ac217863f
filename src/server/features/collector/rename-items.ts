import type { Db } from '#server/platform/database/engine.ts';
import { engineOf, exclusively } from '#server/platform/database/engine-of.ts';
import { fromJson, toJson } from '#server/platform/database/rows.ts';
import { inBatches } from '#server/platform/pacing.ts';
import type { Portal } from '#server/platform/portal.ts';
import { timestamp } from '#server/platform/time.ts';
import { type Fields, isFields } from '#shared/fields.ts';
import { findItem, finishWrites, type Write, writeItem } from '../feeds/index.ts';
import type { Report } from './listing-store.ts';
import { type FeedSource, fillsFeed, findSource, kindOf } from './source-store.ts';

/** A few seconds' work, so that neither the admin's save nor a shutdown waits for a large source. */
const SLICE = 1000;
const BATCH_SIZE = 25;

/** Carries on with the sources whose renaming is unfinished, until one has taken a whole slice. */
export async function finishRenaming(platform: Portal): Promise<void> {
  const sources = await platform.db.selectFrom('sources').select('id').where('renamed', '=', 1).execute();
  for (const { id } of sources) if ((await renameItems(platform, id)) === SLICE) return;
}

/** Gives a slice of a renamed source's items its name, whether or not it still lists them. Answers how many. */
export async function renameItems(platform: Portal, id: string): Promise<number> {
  const { db } = platform;
  const source = await findSource(db, id);
  if (!source?.renamed) return 0;
  // A run that is under way may have begun under the old name, and is yet to store items with it.
  const isBeingCollected = (source.leasedUntil ?? '') > timestamp();

  const count = fillsFeed(source) && !kindOf(source).itemSource ? await renameSlice(platform, source) : 0;
  if (count < SLICE && !isBeingCollected) {
    await db
      .updateTable('sources')
      .set({ renamed: 0 })
      .where((row) => row.and({ id, name: source.name }))
      .execute();
  }
  return count;
}

async function renameSlice(platform: Portal, source: FeedSource): Promise<number> {
  const { db } = platform;
  const outdated = await db
    .selectFrom('listings')
    .select('key')
    .where('sourceId', '=', source.id)
    .where(engineOf(db).jsonField('data', 'source'), '!=', source.name)
    .limit(SLICE)
    .execute();
  const everyKey = outdated.map(({ key }) => key);
  for await (const keys of inBatches(everyKey, BATCH_SIZE)) {
    await exclusively(db, source.collection, async (trx) => {
      const writes = await renameListed(trx, source.id, keys);
      // A new name is no news.
      await finishWrites(trx, platform, source.collection, writes, true);
    });
  }
  return everyKey.length;
}

async function renameListed(trx: Db, sourceId: string, keys: string[]): Promise<Write[]> {
  // The name is read again, since the source may have been given yet another.
  const listings = await trx
    .selectFrom('listings')
    .innerJoin('sources', 'sources.id', 'sourceId')
    .leftJoin('feed_items', 'feed_items.seq', 'itemSeq')
    .select(['key', 'name', 'listings.data', 'feed_items.collection', 'feed_items.id'])
    .where('sourceId', '=', sourceId)
    .where('key', 'in', keys)
    .execute();

  const writes: Write[] = [];
  for (const { key, name, data, collection, id } of listings) {
    if (data === null) continue;
    const report = fromJson<Report>(data);
    await trx
      .updateTable('listings')
      .set({ data: toJson({ ...report, source: name }) })
      .where((row) => row.and({ sourceId, key }))
      .execute();
    const stored = collection && id && (await findItem(trx, collection, id));
    if (!stored) continue;
    const renamed = withName(stored.item, report.source, name);
    writes.push(await writeItem(trx, collection, { ...renamed, id }, stored));
  }
  return writes;
}

/** An item that another source brought first, or that an admin relabelled, keeps the name that it has. */
function withName(item: Fields, from: unknown, to: string): Fields {
  const credits = Array.isArray(item.credits) && item.credits.filter(isFields);
  return {
    ...item,
    ...(item.source === from && { source: to }),
    ...(credits && { credits: credits.map((credit) => withName(credit, from, to)) }),
  };
}
