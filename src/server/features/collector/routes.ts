import { z } from 'zod';
import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { sourceStatus } from '#shared/api/feeds.ts';
import { pageOf, wholePage } from '#shared/api/replies.ts';
import * as schemas from '#shared/api/sources.ts';
import { addCveServiceRoutes } from '../reference/index.ts';
import { addSource, changeSource, removeSource } from './edit-sources.ts';
import { describeKinds } from './kind-of.ts';
import { addOpmlRoutes } from './opml-routes.ts';
import { previewSource } from './preview.ts';
import { retentionSetting } from './retention.ts';
import type { Collector } from './run.ts';
import { addRunRoutes } from './run-routes.ts';
import { detailsOf, statusOf } from './source-status.ts';
import { listSources, requireSource } from './source-store.ts';

const config = { access: 'admin' } as const;
const tags = ['sources'];
const params = z.object({ id: z.string() });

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
    {
      config,
      schema: { summary: 'List the kinds', tags: INTERNAL, response: { 200: pageOf(schemas.sourceKind) } },
    },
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
