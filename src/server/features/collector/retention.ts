import { type SelectQueryBuilder, sql } from 'kysely';
import type { Db, Setting, Tables } from '#server/platform/db.ts';
import { defineSetting, exclusively, pluck } from '#server/platform/db.ts';
import { type EditedSetting, editedSetting } from '#server/platform/edits/edits.ts';
import { repeatInSlices } from '#server/platform/pacing.ts';
import { THE_PORTAL } from '#server/platform/reader.ts';
import { DAY, timestamp } from '#server/platform/time.ts';
import type { Retention } from '#shared/api/sources.ts';
import {
  FEED_COLLECTIONS,
  FEED_KINDS,
  FEED_LABELS,
  type FeedCollection,
  perFeed,
} from '#shared/feeds/kinds.ts';
import { deleteItems, type Items, readableItems } from '../feeds/index.ts';
import { type FeedSource, fillsFeed, listSources, updateSource } from './source-store.ts';

type Seqs = SelectQueryBuilder<Tables, never, { seq: number }>;

/** Items in one transaction. Other writers wait for it. */
const SLICE = 250;

const retentionSetting: Setting<Retention> = defineSetting(
  'retention',
  perFeed(({ retentionDays }) => retentionDays),
);

export const editedRetention: EditedSetting<Retention> = editedSetting({
  ...retentionSetting,
  kind: 'retention',
  noun: 'the days that feeds are kept',
  words: FEED_LABELS,
});

/**
 * Only a successful run starts an expiry, so a source that fails, is paused or isn't run loses nothing.
 * The run removes one slice, which is usually all, and leaves any more to `finishExpiry`.
 */
export async function startExpiry(db: Db, source: FeedSource): Promise<void> {
  if (await expireUnlisted(db, source)) await updateSource(db, source.id, { expiring: 1 });
}

export async function finishExpiry(db: Db, stopping?: AbortSignal): Promise<void> {
  for (const source of (await listSources(db)).filter(fillsFeed).filter(({ expiring }) => expiring)) {
    await repeatInSlices(() => expireUnlisted(db, source), stopping);
    if (!stopping?.aborted) await updateSource(db, source.id, { expiring: 0 });
  }
}

/** Removes a slice of the items that no source has listed for the retention's days. Returns whether more may be left. */
async function expireUnlisted(db: Db, { id, collection, paused }: FeedSource): Promise<boolean> {
  const cutoff = await cutoffOf(db, collection);
  if (!cutoff || paused) return false;

  const stillListed = db
    .selectFrom('listings')
    .innerJoin('sources', 'sources.id', 'listings.sourceId')
    .select('listings.key')
    .where('listings.itemSeq', '=', sql.ref<number>('seq'))
    .where((where) =>
      where.or([
        where('listings.listedAt', '>=', cutoff),
        where('listings.listedAt', '>=', where.ref('lastSuccessAt')),
        where('paused', '=', 1),
        where('failures', '>', 0),
      ]),
    );
  const hasMore = await removeSlice(db, collection, (items) =>
    items
      .innerJoin('listings as own', 'own.itemSeq', 'seq')
      .where('own.sourceId', '=', id)
      .where('own.listedAt', '<', cutoff)
      .where(({ not, exists }) => not(exists(stillListed)))
      .select('seq'),
  );
  if (hasMore) return true;
  await db
    .deleteFrom('listings')
    .where('sourceId', '=', id)
    .where('listedAt', '<', cutoff)
    .where('itemSeq', 'is', null)
    .execute();
  return false;
}

/** The items of a deleted source count from its deletion, unless another source lists them. */
export async function expireOrphans(db: Db, stopping?: AbortSignal): Promise<void> {
  for (const collection of FEED_COLLECTIONS) {
    const cutoff = await cutoffOf(db, collection);
    if (!cutoff) continue;
    const orphansAmong = (items: Items): Seqs =>
      items
        .where('orphanedAt', '<', cutoff)
        // The expression keeps SQLite on the small index of orphans.
        .where(sql`collection || ''`, '=', collection)
        .where(({ not, exists, selectFrom }) =>
          not(exists(selectFrom('listings').select('key').whereRef('itemSeq', '=', 'seq'))),
        )
        .select('seq');
    await repeatInSlices(() => removeSlice(db, collection, orphansAmong), stopping);
  }
}

async function cutoffOf(db: Db, collection: FeedCollection): Promise<string | null> {
  // A feed that is newer than the stored setting has its default.
  const { [collection]: days = FEED_KINDS[collection].retentionDays } = await retentionSetting.read(db);
  return days === null ? null : timestamp(-days * DAY);
}

/** The items are chosen under the feed's lock, so none goes that a run has just listed again. */
function removeSlice(db: Db, collection: FeedCollection, expired: (items: Items) => Seqs): Promise<boolean> {
  return exclusively(db, collection, async (trx) => {
    const unkept = readableItems(trx, THE_PORTAL).where('kept', '=', 0);
    const seqs = await pluck(expired(unkept).limit(SLICE));
    if (seqs.length === 0) return false;
    // The listings go first, or they would stay as tombstones and keep the items from ever coming back.
    await trx.deleteFrom('listings').where('itemSeq', 'in', seqs).execute();
    await deleteItems(trx, collection, seqs);
    return seqs.length === SLICE;
  });
}
