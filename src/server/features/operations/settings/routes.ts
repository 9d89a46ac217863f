import { readAdminSettings, readTiles } from '#server/platform/database/admin-settings.ts';
import { findOutage } from '#server/platform/database/health.ts';
import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import type { Platform } from '#server/platform/platform.ts';
import { portal } from '#shared/api/portal.ts';

export function addPortalRoutes(server: Server, { config, db }: Platform): void {
  server.get(
    '/api/portal',
    { schema: { summary: 'The settings that screens need', tags: INTERNAL, response: { 200: portal } } },
    async () => {
      const { trashDays } = await readAdminSettings(db);
      return {
        demo: config.demo,
        offline: config.hostRules.offline,
        tiles: await readTiles(db, config),
        trashDays,
      };
    },
  );

  server.get(
    '/healthz',
    {
      config: { access: 'anyone' },
      schema: { summary: '200 when ready, 503 when the database is lost or full' },
    },
    async (_request, reply) => {
      const outage = await findOutage(db);
      return outage ? reply.code(503).send({ status: outage.code }) : { status: 'ok' };
    },
  );
}
