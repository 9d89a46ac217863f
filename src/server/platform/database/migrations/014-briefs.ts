import { sql } from 'kysely';
import { DAY, MINUTE, timestamp } from '../../time.ts';
import type { Db } from '../engine.ts';
import { ownedBy, ownedByAny, required } from './columns.ts';

const COLUMNS = sql`(stream, key, "itemSeq", kind, weight, at)`;

export async function createBriefs(db: Db): Promise<void> {
  await db.schema
    .createTable('arrivals')
    .addColumn('stream', 'text', required)
    .addColumn('key', 'text', required)
    .addColumn('itemSeq', 'integer', ownedByAny('feed_items.seq'))
    .addColumn('kind', 'text', required)
    .addColumn('weight', 'integer', required)
    .addColumn('at', 'text', required)
    .execute();
  await db.schema.createIndex('arrivals_by_time').on('arrivals').columns(['stream', 'kind', 'at']).execute();
  await db.schema.createIndex('arrivals_by_item').on('arrivals').columns(['itemSeq', 'key']).execute();

  await db.schema
    .createTable('first_parts')
    .addColumn('sourceId', 'text', ownedBy('sources.id'))
    .addColumn('id', 'text', required)
    .addPrimaryKeyConstraint('first_parts_key', ['sourceId', 'id'])
    .execute();

  await recordItems(db);
  await recordExploited(db);
  await recordArticles(db);
}

/**
 * Mails went by an item's own date, so it can't have been in one before it was both dated and stored. The later of the
 * two times puts it in the next mail exactly when no earlier one had it.
 */
async function recordItems(db: Db): Promise<void> {
  const now = timestamp();
  await sql`
    insert into arrivals ${COLUMNS}
    select collection, id, seq, 'arrived',
      case when level = 'extreme' then 5 - ended when level = 'severe' then 3 - ended else 1 end,
      case when date > ${now} then ${now} when date > "arrivedAt" then date else "arrivedAt" end
    from feed_items as item
    where (collection != 'scraped_events' or (level in ('severe', 'extreme') and unverified = 0))
      and (collection != 'travel_advice' or data like '%"adviceChange":{%')
      and not exists (select 1 from moved_in where moved_in.collection = item.collection and moved_in.id = item.id)
  `.execute(db);

  // Nothing says which items a first collection brought. They are taken to be those that came with the source's
  // earliest and were by then over a day old, or undated. A first collection never finds a change of advice.
  const sources = await sql<{ id: string; first: string }>`
    select "sourceId" as id, min("arrivedAt") as first from listings join feed_items on seq = "itemSeq"
    where collection != 'travel_advice' group by "sourceId"
  `.execute(db);
  for (const { id, first } of sources.rows) {
    const after = (ms: number): string => new Date(Date.parse(first) + ms).toISOString();
    await sql`
      delete from arrivals where "itemSeq" in (
        select seq from listings join feed_items on seq = "itemSeq"
        where "sourceId" = ${id} and "arrivedAt" < ${after(30 * MINUTE)} and date < ${after(-DAY)}
      )
    `.execute(db);
  }
}

/** The catalogue gives only a day. An entry counts from that day's end, or the catalogue's last change if earlier. */
async function recordExploited(db: Db): Promise<void> {
  const { rows } = await sql<{ at: string | null }>`
    select max("lastChangeAt") as at from sources where kind = 'kev'
  `.execute(db);
  const latest = rows[0]?.at ?? timestamp();
  const dayEnd = sql`"dateAdded" || 'T23:59:59.999Z'`;
  await sql`
    insert into arrivals ${COLUMNS}
    select 'kev', cve, null, 'arrived', 1 + ransomware, case when ${dayEnd} < ${latest} then ${dayEnd} else ${latest} end
    from exploited_cves where "dateAdded" is not null
  `.execute(db);
}

/** An article counts from its first published revision, unless it came from the old portal that way. */
async function recordArticles(db: Db): Promise<void> {
  await sql`
    insert into arrivals ${COLUMNS}
    select 'articles', cast(seq as text), null,
      case when min(version) = 1 and count(moved_in.id) > 0 then 'history' else 'arrived' end, 1, min("savedAt")
    from articles
    join article_revisions on "articleSeq" = seq
    left join moved_in on moved_in.collection = articles.collection and moved_in.id = articles.id
    where article_revisions.data like '%"draft":false%'
    group by seq
  `.execute(db);
}
