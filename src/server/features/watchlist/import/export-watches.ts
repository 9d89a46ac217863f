import type { Readable } from 'node:stream';
import { type Cell, csvStream } from '#server/platform/csv.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { inBatches } from '#server/platform/pacing.ts';
import type { Reader } from '#server/platform/reader.ts';
import { extraOf } from '#shared/watches/fields.ts';
import type { WatchCollection } from '#shared/watches/kinds.ts';
import { allWatches } from '../store.ts';
import { layoutOf } from './layouts/layouts.ts';
import { MAX_COLUMNS } from './spreadsheet/sheet.ts';

export async function exportWatches(db: Db, reader: Reader, collection: WatchCollection): Promise<Readable> {
  const layout = layoutOf(collection);
  const columns = Object.entries(layout.columns).filter(([, { importOnly }]) => !importOnly);
  const watches = await allWatches(db, reader, collection);
  const headings = extraHeadings(watches, MAX_COLUMNS - columns.length);

  async function* rows(): AsyncGenerator<Cell[][]> {
    for await (const batch of inBatches(watches, 500)) {
      yield batch.flatMap((watch) => {
        const extra = new Map(Object.entries(extraOf(watch)));
        return layout
          .write(watch)
          .map((cells) => [
            ...columns.map(([field]) => (field === 'id' ? watch.id : cells[field])),
            ...headings.map((heading) => extra.get(heading)),
          ]);
      });
    }
  }
  return csvStream([...columns.map(([, { label }]) => label), ...headings], rows());
}

/** In the order in which they are met, and no more than an import reads. */
function extraHeadings(watches: object[], limit: number): string[] {
  return [...new Set(watches.flatMap((watch) => Object.keys(extraOf(watch))))].slice(0, limit);
}
