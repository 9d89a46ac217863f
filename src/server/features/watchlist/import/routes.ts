import type { Readable } from 'node:stream';
import { audit } from '#server/platform/audit.ts';
import { type Cell, csvStream } from '#server/platform/csv.ts';
import type { Db } from '#server/platform/db.ts';
import { addFileRoutes, dryRun, fileOf, sendDownload } from '#server/platform/http/files.ts';
import { callerOf, type Server } from '#server/platform/http/route.ts';
import { inBatches, inSlices } from '#server/platform/pacing.ts';
import type { Portal } from '#server/platform/portal.ts';
import type { Reader } from '#server/platform/reader.ts';
import { spreadsheetImport, spreadsheetOptions } from '#shared/api/imports.ts';
import { extraOf } from '#shared/watches/fields.ts';
import { WATCH_COLLECTIONS, type WatchCollection } from '#shared/watches/kinds.ts';
import type { Catalogue } from '../collection.ts';
import { WATCHLIST_TLP } from '../readable.ts';
import { allWatches } from '../store.ts';
import { importWatches } from './import-watches.ts';
import { layoutOf } from './layouts/layouts.ts';
import { MAX_COLUMNS, MAX_FILE_BYTES } from './spreadsheet/sheet.ts';

const querystring = spreadsheetOptions.extend({ dryRun });

export function addWatchImportRoutes(
  server: Server,
  portal: Portal,
  catalogues: Partial<Record<WatchCollection, Catalogue>>,
): void {
  const { db } = portal;
  for (const collection of WATCH_COLLECTIONS) {
    server.get(`/api/export/${collection}`, {
      config: { tokens: WATCHLIST_TLP },
      schema: { summary: `The watched ${collection}, as CSV` },
      async handler(request, reply) {
        await audit(db, { area: 'export', action: `Exported the watched ${collection}`, target: 'as CSV' });
        const csv = await exportWatches(db, callerOf(request), collection);
        return sendDownload(reply, `${collection}.csv`, 'text/csv', csv);
      },
    });

    const schema = {
      summary: `Import ${collection} from CSV, TSV or XLSX`,
      querystring,
      response: { 200: spreadsheetImport },
    };
    addFileRoutes(server, (files) =>
      files.post(`/api/import/${collection}`, {
        config: { tokens: WATCHLIST_TLP },
        bodyLimit: MAX_FILE_BYTES,
        schema,
        handler: (request) =>
          importWatches(portal, callerOf(request), {
            collection,
            file: fileOf(request),
            options: request.query,
            catalogue: catalogues[collection],
          }),
      }),
    );
  }
}

async function exportWatches(db: Db, reader: Reader, collection: WatchCollection): Promise<Readable> {
  const layout = layoutOf(collection);
  const columns = Object.entries(layout.columns).filter(([, { importOnly }]) => !importOnly);
  const watches = await allWatches(db, reader, collection);
  const headings = await extraHeadings(watches, MAX_COLUMNS - columns.length);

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
async function extraHeadings(watches: object[], limit: number): Promise<string[]> {
  const headings = new Set<string>();
  for await (const watch of inSlices(watches))
    for (const heading of Object.keys(extraOf(watch))) headings.add(heading);
  return [...headings].slice(0, limit);
}
