import { audit } from '#server/platform/audit.ts';
import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import type { Platform } from '#server/platform/platform.ts';
import { signInPolicy } from '#shared/api/accounts.ts';
import { signInPolicySetting } from './second-factor-store.ts';

const config = { access: 'admin' } as const;
const tags = INTERNAL;

export function addPolicyRoutes(server: Server, { db }: Platform): void {
  const response = { 200: signInPolicy };

  server.get(
    '/api/sign-in-policy',
    { config, schema: { summary: 'The sign-in policy', tags, response } },
    () => signInPolicySetting.read(db),
  );

  server.put(
    '/api/sign-in-policy',
    { config, schema: { summary: 'Change the sign-in policy', tags, body: signInPolicy, response } },
    ({ body }) =>
      db.transaction().execute(async (trx) => {
        await signInPolicySetting.write(trx, body);
        const target = `second factor ${body.requireSecondFactor ? 'required' : 'optional'}`;
        await audit(trx, { area: 'admin', action: 'Changed the sign-in policy', target });
        return body;
      }),
  );
}
