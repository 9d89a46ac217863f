import { z } from 'zod';
import { addFileRoutes, fileOf } from '#server/platform/http/files.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import type { Portal } from '#server/platform/portal.ts';
import { pageOf, wholePage } from '#shared/api/replies.ts';
import * as schemas from '#shared/api/sources.ts';
import { MAX_UPLOAD_BYTES } from '#shared/feeds/kinds.ts';
import { pastRuns } from './run-log.ts';
import { runSourceNow } from './run-sources.ts';
import { requireSource } from './source-store.ts';

const config = { access: 'admin' } as const;
const tags = ['sources'];
const params = z.object({ id: z.string() });

export function addRunRoutes(server: Server, platform: Portal): void {
  const { db } = platform;
  const response = { 200: schemas.runResult };

  server.post(
    '/api/sources/:id/run',
    { config, schema: { summary: 'Collect now', tags, params, response } },
    async ({ params }) => runSourceNow(platform, await requireSource(db, params.id)),
  );

  server.get(
    '/api/sources/:id/runs',
    {
      config,
      schema: { summary: 'The recent runs', tags, params, response: { 200: pageOf(schemas.pastRun) } },
    },
    async ({ params }) => wholePage(await pastRuns(db, (await requireSource(db, params.id)).id)),
  );

  addFileRoutes(server, (files) =>
    files.post(
      '/api/sources/:id/upload',
      {
        config,
        bodyLimit: MAX_UPLOAD_BYTES,
        schema: { summary: 'Collect a saved reply', tags, params, response },
      },
      async (request) => {
        const source = await requireSource(db, request.params.id);
        const url = source.url ?? `upload:${source.id}`;
        return runSourceNow(platform, source, { body: fileOf(request), contentType: null, url });
      },
    ),
  );
}
