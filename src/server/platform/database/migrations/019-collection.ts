import { sql } from 'kysely';
import { timestamp } from '../../time.ts';
import type { Db } from '../engine.ts';
import { engineOf } from '../engine-of.ts';
import { ownedBy } from './columns.ts';

export async function reviseCollection(db: Db): Promise<void> {
  await reviseSources(db);
  await recordEventEnds(db);
  await recordWhatWasSeen(db);
}

function addNumber(db: Db, table: string, column: string): Promise<void> {
  return db.schema
    .alterTable(table)
    .addColumn(column, 'integer', (added) => added.notNull().defaultTo(0))
    .execute();
}

async function reviseSources(db: Db): Promise<void> {
  for (const column of ['scheduledFailures', 'lastListed', 'renamed']) await addNumber(db, 'sources', column);
  await db.schema.alterTable('sources').addColumn('lastUploadAt', 'text').execute();
  // Any source may have been renamed in the past, with items left under its old name.
  await sql`update sources set "scheduledFailures" = failures, renamed = 1`.execute(db);
  await sql`
    update sources set "lastListed" = 1 where exists (select 1 from listings where "sourceId" = sources.id)
  `.execute(db);
}

async function recordEventEnds(db: Db): Promise<void> {
  await addNumber(db, 'feed_items', 'lasting');
  await db.schema.alterTable('feed_items').addColumn('activeUntil', 'text').execute();
  await sql`update feed_items set "activeUntil" = "endsAt" where "endsAt" is not null`.execute(db);
  const statedEnd = engineOf(db).jsonField('data', 'endsAt');
  await sql`
    update feed_items set "activeUntil" = ${statedEnd}
    where collection = 'scraped_events' and ended = 1
      and ${statedEnd} like '____-__-__%' and ${statedEnd} <= ${timestamp()}
  `.execute(db);
  // Only a whole reply says which of their events last.
  await sql`update sources set etag = null, "lastModified" = null where kind in ('gdacs', 'eonet')`.execute(
    db,
  );
}

async function recordWhatWasSeen(db: Db): Promise<void> {
  await addNumber(db, 'feed_visits', 'seenThrough');
  await sql`
    update feed_visits set "seenThrough" = coalesce((
      select seq from feed_items
      where collection = feed_visits.collection and "arrivedAt" <= feed_visits."visitedAt"
      order by seq desc limit 1
    ), 0)
  `.execute(db);

  await db.schema
    .createTable('seen_items')
    .addColumn('itemSeq', 'integer', ownedBy('feed_items.seq'))
    .addColumn('userId', 'text', ownedBy('users.id'))
    .addPrimaryKeyConstraint('seen_items_key', ['itemSeq', 'userId'])
    .execute();
}
