import { audit } from '#server/platform/audit.ts';
import { callerOf } from '#server/platform/http/caller.ts';
import { addFileRoutes, dryRun, fileOf, sendDownload } from '#server/platform/http/files.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import type { Portal } from '#server/platform/portal.ts';
import { spreadsheetImport, spreadsheetOptions } from '#shared/api/imports.ts';
import { WATCH_COLLECTIONS } from '#shared/watches/kinds.ts';
import { exportWatches } from './export-watches.ts';
import { importWatches } from './import-watches.ts';
import { MAX_FILE_BYTES } from './spreadsheet/sheet.ts';

const querystring = spreadsheetOptions.extend({ dryRun });

export function addWatchImportRoutes(server: Server, watchlist: Portal): void {
  for (const collection of WATCH_COLLECTIONS) {
    server.get(
      `/api/export/${collection}`,
      { schema: { summary: `The watched ${collection}, as CSV` } },
      async (request, reply) => {
        await audit(watchlist.db, {
          area: 'export',
          action: `Exported the watched ${collection}`,
          target: 'as CSV',
        });
        return sendDownload(
          reply,
          `${collection}.csv`,
          'text/csv',
          await exportWatches(watchlist.db, callerOf(request), collection),
        );
      },
    );

    const schema = {
      summary: `Import ${collection} from CSV, TSV or XLSX`,
      querystring,
      response: { 200: spreadsheetImport },
    };
    addFileRoutes(server, (files) =>
      files.post(`/api/import/${collection}`, { bodyLimit: MAX_FILE_BYTES, schema }, (request) =>
        importWatches(watchlist, callerOf(request), collection, fileOf(request), request.query),
      ),
    );
  }
}
