import { audit } from '#server/platform/audit.ts';
import {
  changeAdminSettings,
  readAdminSettings,
  readTiles,
} from '#server/platform/database/admin-settings.ts';
import { findOutage } from '#server/platform/database/health.ts';
import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import type { Platform } from '#server/platform/platform.ts';
import { portal } from '#shared/api/portal.ts';
import { type AdminSettings, adminSettings } from '#shared/api/settings.ts';
import { describeChanges } from '../audit/index.ts';
import { checkTilesArePermitted } from './check-tiles.ts';

const SETTING_LABELS: Record<keyof AdminSettings, string> = {
  productName: 'Product name',
  tiles: 'Map tiles',
  trashDays: 'Days in the trash',
  cveLookup: 'CVE look-up',
};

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

  const forAdmins = { access: 'admin' } as const;
  const response = { 200: adminSettings };
  server.get(
    '/api/settings',
    { config: forAdmins, schema: { summary: "Read the admins' settings", response } },
    () => readAdminSettings(db),
  );
  server.patch(
    '/api/settings',
    {
      config: { ...forAdmins, auditsItself: true },
      schema: { summary: 'Change some settings', body: adminSettings.partial().strict(), response },
    },
    async ({ body }) => {
      if (body.tiles) checkTilesArePermitted(body.tiles, config.hostRules);
      const settings = await changeAdminSettings(db, body);
      const target = describeChanges(body, SETTING_LABELS);
      if (target) await audit(db, { area: 'admin', action: 'Changed settings', target });
      return settings;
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
