import type { Readable } from 'node:stream';
import { type Cell, csvStream } from '#server/platform/csv.ts';
import type { Db } from '#server/platform/db.ts';
import type { Document, Filters } from '#server/platform/documents/collection.ts';
import type { Reader } from '#server/platform/reader.ts';
import { parseDate } from '#server/sources/reading/dates.ts';
import { countriesOfEvent } from '#shared/countries/countries.ts';
import { FEED_KINDS, type FeedCollection, type FeedColumn } from '#shared/feeds/kinds.ts';
import { textAt } from '#shared/fields.ts';
import { itemLink } from '#shared/web-link.ts';
import { documentsOf, feedItems, inPages } from './readable.ts';

const CELLS: Record<NonNullable<FeedColumn['as']> | 'text', (item: Document, field: string) => Cell> = {
  text: textAt,
  number: (item, field) => (typeof item[field] === 'number' ? item[field] : null),
  flag: (item, field) => (item[field] ? 'yes' : 'no'),
  link: itemLink,
  countries: (item) => countriesOfEvent(item).join(', '),
  // Spreadsheets read this form as a time in every locale.
  time: (item, field) =>
    parseDate(textAt(item, field))?.slice(0, 19).replace('T', ' ') ?? textAt(item, field),
};

export async function exportCsv(
  db: Db,
  reader: Reader,
  collection: FeedCollection,
  filters: Filters,
): Promise<Readable> {
  const { columns } = FEED_KINDS[collection];
  const pages = await inPages(db, reader, feedItems(db, reader, collection, filters));
  async function* rows(): AsyncGenerator<Cell[][]> {
    for await (const page of pages) {
      const items = await documentsOf(page);
      yield items.map((item) => columns.map(({ field, as }) => CELLS[as ?? 'text'](item, field)));
    }
  }
  return csvStream(
    columns.map(({ heading }) => heading),
    rows(),
  );
}
