import type { Db } from '#server/platform/database/engine.ts';
import { exclusively } from '#server/platform/database/engine-of.ts';
import { defineSetting, type Setting } from '#server/platform/database/settings.ts';
import { type EditedSetting, editedSetting } from '#server/platform/edits/settings.ts';
import { inBatches } from '#server/platform/pacing.ts';
import { DAY, timestamp } from '#server/platform/time.ts';
import type { Retention } from '#shared/api/sources.ts';
import { FEED_COLLECTIONS, FEED_LABELS, type FeedCollection } from '#shared/feeds/kinds.ts';
import { noteRevision } from '../feeds/index.ts';
import type { Source } from './source-store.ts';

const retentionSetting: Setting<Retention> = defineSetting<Retention>('retention', {
  cyber_news: null,
  geo_news: null,
  travel_advice: null,
  scraped_events: 30,
  ransomlook_news: null,
});

export const editedRetention: EditedSetting<Retention> = editedSetting({
  ...retentionSetting,
  kind: 'retention',
  noun: 'the days that feeds are kept',
  words: FEED_LABELS,
});

/** Follows a successful run and nothing else, so a source that fails, is paused or isn't run expires nothing. */
export async function expireUnlisted(db: Db, { id, collection, paused }: Source): Promise<void> {
  if (collection === 'reference') return;
  const cutoff = await cutoffOf(db, collection);
  if (!cutoff || paused) return;

  const lapsed = await db
    .selectFrom('listings as own')
    .innerJoin('feed_items', 'feed_items.seq', 'own.itemSeq')
    .select('seq')
    .where('own.sourceId', '=', id)
    .where('own.listedAt', '<', cutoff)
    .where('kept', '=', 0)
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom('listings')
            .innerJoin('sources', 'sources.id', 'listings.sourceId')
            .select('listings.key')
            .whereRef('listings.itemSeq', '=', 'seq')
            .where((where) =>
              where.or([
                where('listings.listedAt', '>=', cutoff),
                where('listings.listedAt', '>=', where.ref('lastSuccessAt')),
                where('paused', '=', 1),
                where('failures', '>', 0),
              ]),
            ),
        ),
      ),
    )
    .execute();
  await removeItems(db, collection, lapsed);
  await db
    .deleteFrom('listings')
    .where('sourceId', '=', id)
    .where('listedAt', '<', cutoff)
    .where('itemSeq', 'is', null)
    .execute();
}

/** The items of a deleted source count from its deletion, unless another source lists them. */
export async function expireOrphans(db: Db): Promise<void> {
  for (const collection of FEED_COLLECTIONS) {
    const cutoff = await cutoffOf(db, collection);
    if (!cutoff) continue;
    const orphans = await db
      .selectFrom('feed_items')
      .select('seq')
      .where('orphanedAt', '<', cutoff)
      .where('collection', '=', collection)
      .where('kept', '=', 0)
      .where(({ not, exists, selectFrom }) =>
        not(exists(selectFrom('listings').select('key').whereRef('itemSeq', '=', 'seq'))),
      )
      .execute();
    await removeItems(db, collection, orphans);
  }
}

async function cutoffOf(db: Db, collection: FeedCollection): Promise<string | null> {
  const days = (await retentionSetting.read(db))[collection];
  return days === null ? null : timestamp(-days * DAY);
}

async function removeItems(db: Db, collection: FeedCollection, items: { seq: number }[]): Promise<void> {
  const everySeq = items.map(({ seq }) => seq);
  for await (const seqs of inBatches(everySeq, 50)) {
    await exclusively(db, collection, async (trx) => {
      const unkept = trx
        .selectFrom('feed_items')
        .select('seq')
        .where('seq', 'in', seqs)
        .where('kept', '=', 0);
      // The listings go first, or they would stay as tombstones and keep the items from ever coming back.
      await trx.deleteFrom('listings').where('itemSeq', 'in', unkept).execute();
      await trx.deleteFrom('feed_items').where('seq', 'in', unkept).execute();
      await noteRevision(trx, collection);
    });
  }
}
