import { editedSetting } from '#server/platform/edits/settings.ts';
import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import type { Platform } from '#server/platform/platform.ts';
import { type SignInPolicy, signInPolicy } from '#shared/api/accounts.ts';
import { basedOn, versioned } from '#shared/api/versions.ts';
import { signInPolicySetting } from './second-factor-store.ts';

const config = { access: 'admin' } as const;
const tags = INTERNAL;

const policy = editedSetting<SignInPolicy>({
  ...signInPolicySetting,
  kind: 'sign-in policy',
  noun: 'the sign-in policy',
  words: { requireSecondFactor: 'Require a second factor' },
});

export function addPolicyRoutes(server: Server, { db }: Platform): void {
  const response = { 200: signInPolicy.extend(versioned) };
  const body = signInPolicy.extend(basedOn);

  server.get(
    '/api/sign-in-policy',
    { config, schema: { summary: 'The sign-in policy', tags, response } },
    () => policy.read(db),
  );

  server.put(
    '/api/sign-in-policy',
    { config, schema: { summary: 'Change the sign-in policy', tags, body, response } },
    (request) => policy.change(db, request.body),
  );
}
