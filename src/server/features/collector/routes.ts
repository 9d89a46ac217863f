import { z } from 'zod';
import { sendDownload } from '#server/platform/http/download.ts';
import { addFileRoutes, dryRun, fileOf } from '#server/platform/http/file-routes.ts';
import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { sourceStatus } from '#shared/api/feeds.ts';
import { importResult } from '#shared/api/imports.ts';
import { pageOf, wholePage } from '#shared/api/replies.ts';
import * as schemas from '#shared/api/sources.ts';
import { NEWS_COLLECTIONS } from '#shared/feeds/collections.ts';
import { addCveServiceRoutes } from '../reference/index.ts';
import { addSource, changeSource, removeSource } from './edit-sources.ts';
import { describeKinds } from './kind-of.ts';
import { exportOpml, importOpml } from './opml.ts';
import { previewSource } from './preview.ts';
import { retentionSetting } from './retention.ts';
import type { Collector } from './run.ts';
import { pastRuns } from './run-log.ts';
import { runSourceNow } from './run-sources.ts';
import { detailsOf, statusOf } from './source-status.ts';
import { listSources, requireSource } from './source-store.ts';

const config = { access: 'admin' } as const;
const tags = ['sources'];
const params = z.object({ id: z.string() });
const MAX_UPLOAD_BYTES = 32 * 2 ** 20;

export function addSourceRoutes(server: Server, platform: Collector): void {
  const { db } = platform;

  server.get(
    '/api/feeds/status',
    {
      schema: {
        summary: 'How each source is doing',
        tags: INTERNAL,
        response: { 200: pageOf(sourceStatus) },
      },
    },
    async () => wholePage((await listSources(db)).map(statusOf)),
  );

  server.get(
    '/api/sources',
    {
      config,
      schema: { summary: 'List the sources', tags, response: { 200: pageOf(schemas.sourceDetails) } },
    },
    async () => wholePage((await listSources(db)).map(detailsOf)),
  );

  server.get(
    '/api/sources/kinds',
    { config, schema: { summary: 'List the kinds', tags, response: { 200: pageOf(schemas.sourceKind) } } },
    () => wholePage(describeKinds()),
  );

  server.post(
    '/api/sources',
    {
      config,
      schema: {
        summary: 'Add a source',
        tags,
        body: schemas.newSource,
        response: { 201: schemas.sourceDetails },
      },
    },
    async ({ body }, reply) => reply.code(201).send(detailsOf(await addSource(db, body))),
  );

  server.patch(
    '/api/sources/:id',
    { config, schema: { summary: 'Change or pause a source', tags, params, body: schemas.sourceChanges } },
    async ({ params, body }) => detailsOf(await changeSource(db, await requireSource(db, params.id), body)),
  );

  server.delete(
    '/api/sources/:id',
    { config, schema: { summary: 'Delete a source, and keep its items', tags, params } },
    async ({ params }, reply) => {
      await removeSource(db, await requireSource(db, params.id));
      return reply.code(204).send();
    },
  );

  server.post(
    '/api/sources/preview',
    {
      config: { ...config, auditsItself: true },
      schema: {
        summary: 'Read an address, and store nothing',
        tags,
        body: schemas.previewRequest,
        response: { 200: schemas.preview },
      },
    },
    ({ body }) => previewSource(platform, body),
  );

  addRunRoutes(server, platform);
  addOpmlRoutes(server, platform);
  addCveServiceRoutes(server, db);

  server.get('/api/settings/retention', { config, schema: { summary: 'Read the retention', tags } }, () =>
    retentionSetting.read(db),
  );
  server.put(
    '/api/settings/retention',
    { config, schema: { summary: 'Set the retention', tags, body: schemas.retention } },
    ({ body }) => retentionSetting.write(db, body).then(() => body),
  );
}

function addRunRoutes(server: Server, platform: Collector): void {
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

function addOpmlRoutes(server: Server, platform: Collector): void {
  server.get(
    '/api/sources/export',
    { config, schema: { summary: 'The news feeds, as OPML', tags } },
    async (_, reply) => sendDownload(reply, 'sources.opml', 'text/x-opml', await exportOpml(platform.db)),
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
