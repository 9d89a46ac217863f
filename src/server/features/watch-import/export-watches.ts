import type { Readable } from 'node:stream';
import { inBatches } from '#server/platform/batches.ts';
import { type Cell, csvStream } from '#server/platform/csv.ts';
import type { Db } from '#server/platform/database/engine.ts';
import type { WatchCollection } from '#shared/watchlist.ts';
import { allWatches } from '../watchlist/index.ts';
import { layoutOf } from './layouts/layouts.ts';

export async function exportWatches(db: Db, collection: WatchCollection): Promise<Readable> {
  const layout = layoutOf(collection);
  const columns = Object.entries(layout.columns).filter(([, { importOnly }]) => !importOnly);
  const watches = await allWatches(db, collection);

  async function* rows(): AsyncGenerator<Cell[][]> {
    for await (const batch of inBatches(watches, 500)) {
      yield batch.flatMap((watch) =>
        layout
          .write(watch)
          .map((cells) => columns.map(([field]) => (field === 'id' ? watch.id : cells[field]))),
      );
    }
  }
  return csvStream(
    columns.map(([, { label }]) => label),
    rows(),
  );
}
