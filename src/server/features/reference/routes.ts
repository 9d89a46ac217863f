import type { Db } from '#server/platform/database/engine.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import * as schemas from '#shared/api/sources.ts';
import { cveService } from './cvss.ts';

const config = { access: 'admin' } as const;
const tags = ['sources'];

export function addCveServiceRoutes(server: Server, db: Db): void {
  server.get(
    '/api/settings/cve-service',
    { config, schema: { summary: 'Read where single CVEs are looked up', tags } },
    () => cveService.read(db),
  );
  server.put(
    '/api/settings/cve-service',
    { config, schema: { summary: 'Set where single CVEs are looked up', tags, body: schemas.cveService } },
    ({ body }) => cveService.write(db, body).then(() => body),
  );
}
