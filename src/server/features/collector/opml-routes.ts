import { z } from 'zod';
import { audit } from '#server/platform/audit.ts';
import { addFileRoutes, dryRun, fileOf, sendDownload } from '#server/platform/http/files.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import type { Portal } from '#server/platform/portal.ts';
import { importResult } from '#shared/api/imports.ts';
import { NEWS_COLLECTIONS } from '#shared/feeds/kinds.ts';
import { exportOpml, importOpml } from './opml.ts';

const config = { access: 'admin' } as const;
const tags = ['sources'];

export function addOpmlRoutes(server: Server, platform: Portal): void {
  server.get(
    '/api/sources/export',
    { config, schema: { summary: 'The news feeds, as OPML', tags } },
    async (_, reply) => {
      await audit(platform.db, { area: 'export', action: 'Exported the sources', target: 'as OPML' });
      return sendDownload(reply, 'sources.opml', 'text/x-opml', await exportOpml(platform.db));
    },
  );

  const querystring = z.object({ dryRun, collection: z.enum(NEWS_COLLECTIONS).default('cyber_news') });
  addFileRoutes(server, (files) =>
    files.post(
      '/api/import/opml',
      {
        config,
        schema: {
          summary: 'Add the feeds of an OPML file',
          tags,
          querystring,
          response: { 200: importResult },
        },
      },
      (request) => importOpml(platform, fileOf(request), request.query),
    ),
  );
}
