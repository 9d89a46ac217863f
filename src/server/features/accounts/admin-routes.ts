import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { editedSetting } from '#server/platform/edits/settings.ts';
import { callerOf } from '#server/platform/http/caller.ts';
import { retryHeaders } from '#server/platform/http/idempotency.ts';
import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import type { Platform } from '#server/platform/platform.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { timestamp } from '#server/platform/time.ts';
import {
  type Account,
  account,
  accountChanges,
  issuedLink,
  type SignInPolicy,
  signInPolicy,
} from '#shared/api/accounts.ts';
import { pageOf, wholePage } from '#shared/api/replies.ts';
import { basedOn, versioned } from '#shared/api/versions.ts';
import { changeAccount, endSignIns, resetSecondFactor } from './accounts.ts';
import { issueLink } from './issue-link.ts';
import { passwordResetFor } from './password-links.ts';
import { signInPolicySetting, stateOfSeed } from './second-factor.ts';
import type { Auth } from './sign-in.ts';
import { unlinkSingleSignOn } from './sso/identities.ts';
import { findUserById, PASSWORD_PROVIDER } from './users.ts';

const config = { access: 'admin' } as const;
const tags = INTERNAL;
const params = z.object({ id: z.string() });

export function addUserRoutes(server: Server, auth: Auth): void {
  const { platform } = auth;
  const { db } = platform;

  async function emailOf(id: string): Promise<string> {
    const user = await findUserById(db, id);
    if (!user) throw new Refusal('not-found', `There is no account "${id}".`);
    return user.email;
  }

  /** An admin can't reset their own password or second factor here, since that would skip the check of the current ones. */
  function emailOfAnother(request: FastifyRequest, id: string): Promise<string> {
    if (id === callerOf(request).id) throw new Refusal('conflict', 'Change your own on your account page.');
    return emailOf(id);
  }

  server.get(
    '/api/users',
    { config, schema: { summary: 'The accounts', tags, response: { 200: pageOf(account) } } },
    async () => wholePage(await listAccounts(platform)),
  );

  server.patch(
    '/api/users/:id',
    { config, schema: { summary: 'Change a role, disable or enable', tags, params, body: accountChanges } },
    async (request, reply) => {
      await changeAccount(db, await emailOf(request.params.id), request.body);
      return reply.code(204).send();
    },
  );

  server.post(
    '/api/users/:id/password-reset',
    {
      config,
      schema: {
        summary: 'Issue a password reset link',
        tags,
        params,
        headers: retryHeaders,
        response: { 200: issuedLink, 201: issuedLink },
      },
    },
    async (request, reply) => {
      const email = await emailOfAnother(request, request.params.id);
      return issueLink(auth, reply, passwordResetFor(email));
    },
  );

  server.delete(
    '/api/users/:id/second-factor',
    { config, schema: { summary: 'Reset a second factor', tags, params } },
    async (request, reply) => {
      await resetSecondFactor(db, await emailOfAnother(request, request.params.id));
      return reply.code(204).send();
    },
  );

  server.delete(
    '/api/users/:id/single-sign-on',
    { config, schema: { summary: 'Unlink an account from single sign-on', tags, params } },
    async (request, reply) => {
      await unlinkSingleSignOn(db, await emailOf(request.params.id));
      return reply.code(204).send();
    },
  );

  server.delete(
    '/api/users/:id/sign-ins',
    { config, schema: { summary: "End an account's sign-ins", tags, params } },
    async (request, reply) => {
      await endSignIns(db, await emailOf(request.params.id));
      return reply.code(204).send();
    },
  );
}

async function listAccounts({ db, secret }: Pick<Platform, 'db' | 'secret'>): Promise<Account[]> {
  const rows = await db
    .selectFrom('users')
    .leftJoin('second_factors', 'second_factors.userId', 'users.id')
    .leftJoin('credentials', (join) =>
      join.onRef('credentials.userId', '=', 'users.id').on('password', 'is not', null),
    )
    .select(['users.id', 'email', 'name', 'role', 'disabled', 'lastSignInAt', 'users.createdAt'])
    .select(['seed', 'credentials.id as passwordId'])
    .select(({ selectFrom }) =>
      selectFrom('sessions')
        .select(({ fn }) => fn.countAll().as('count'))
        .whereRef('sessions.userId', '=', 'users.id')
        .where('sessions.expiresAt', '>', timestamp())
        .as('signIns'),
    )
    .select(({ selectFrom }) =>
      selectFrom('credentials as identity')
        .select('identity.id')
        .whereRef('identity.userId', '=', 'users.id')
        .where('identity.providerId', '!=', PASSWORD_PROVIDER)
        .limit(1)
        .as('identityId'),
    )
    .orderBy('email')
    .execute();

  return rows.map(({ seed, passwordId, identityId, disabled, signIns, ...user }) => ({
    ...user,
    disabled: Boolean(disabled),
    secondFactor: stateOfSeed(secret(), seed),
    hasPassword: passwordId !== null,
    isLinked: identityId !== null,
    signIns: Number(signIns),
  }));
}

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
