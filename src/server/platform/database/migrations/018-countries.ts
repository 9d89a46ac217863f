import { sql } from 'kysely';
import type { Db } from '../engine.ts';
import { ownedBy, required } from './columns.ts';

export async function indexCountries(db: Db): Promise<void> {
  await db.schema
    .createTable('item_countries')
    .addColumn('itemSeq', 'integer', ownedBy('feed_items.seq'))
    .addColumn('country', 'text', required)
    .addColumn('collection', 'text', required)
    .addColumn('date', 'text', required)
    .addPrimaryKeyConstraint('item_countries_key', ['itemSeq', 'country'])
    .execute();
  await db.schema
    .createIndex('item_countries_newest')
    .on('item_countries')
    .columns(['collection', 'country', 'date desc', 'itemSeq'])
    .execute();
  // Filters must work from the start. An event's other countries, and those of headlines, are read in the background.
  await sql`
    insert into item_countries ("itemSeq", country, collection, date)
    select seq, country, collection, date from feed_items where collection = 'scraped_events' and country <> ''`.execute(
    db,
  );

  await db.schema.alterTable('advice').addColumn('warnings', 'text').execute();
}
