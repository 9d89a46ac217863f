import type { Readable } from 'node:stream';
import { type Cell, csvStream } from '#server/platform/csv.ts';
import type { Db } from '#server/platform/database/engine.ts';
import type { Document, Filters } from '#server/platform/documents/collection.ts';
import { inBatches } from '#server/platform/pacing.ts';
import { parseDate } from '#server/sources/reading/dates.ts';
import { countriesOfEvent } from '#shared/countries/countries.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import { textAt } from '#shared/fields.ts';
import { itemLink } from '#shared/web-link.ts';
import { documentsOf, itemsMatching, newestFirst } from './readable.ts';

type Column = (item: Document) => Cell;

const text =
  (field: string): Column =>
  (item) =>
    textAt(item, field);
const number =
  (field: string): Column =>
  (item) =>
    typeof item[field] === 'number' ? item[field] : null;
const flag =
  (field: string): Column =>
  (item) =>
    item[field] ? 'yes' : 'no';
const link: Column = itemLink;
/** Spreadsheets read this form as a time in every locale. */
const time =
  (field: string): Column =>
  (item) =>
    parseDate(textAt(item, field))?.slice(0, 19).replace('T', ' ') ?? textAt(item, field);

const NEWS = { Title: text('title'), 'Date (UTC)': time('date'), Source: text('source'), Link: link };

const COLUMNS: Record<FeedCollection, Record<string, Column>> = {
  cyber_news: NEWS,
  geo_news: NEWS,
  travel_advice: NEWS,
  ransomlook_news: { Victim: text('victim'), 'Date (UTC)': time('date'), Group: text('group'), Link: link },
  scraped_events: {
    Title: text('title'),
    Category: text('category'),
    Level: text('level'),
    Severity: text('severity'),
    'Date (UTC)': time('event_date'),
    Location: text('location'),
    Country: text('country'),
    Latitude: number('latitude'),
    Longitude: number('longitude'),
    Ended: flag('ended'),
    Unverified: flag('unverified'),
    Source: text('source'),
    Link: link,
    // Last, since scripts may read the others by their position.
    Countries: (item) => countriesOfEvent(item).join(', '),
  },
};

export async function exportCsv(db: Db, collection: FeedCollection, filters: Filters): Promise<Readable> {
  const columns = Object.values(COLUMNS[collection]);
  // The rows are chosen first, so that items which arrive meanwhile can't repeat or displace any.
  const chosen = await newestFirst(itemsMatching(db, collection, filters))
    .select('seq')
    .execute();

  async function* rows(): AsyncGenerator<Cell[][]> {
    for await (const batch of inBatches(chosen, 500)) {
      const seqs = batch.map(({ seq }) => seq);
      const items = await documentsOf(newestFirst(db.selectFrom('feed_items').where('seq', 'in', seqs)));
      yield items.map((item) => columns.map((column) => column(item)));
    }
  }
  return csvStream(Object.keys(COLUMNS[collection]), rows());
}
