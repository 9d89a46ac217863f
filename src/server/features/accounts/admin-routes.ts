import type { FastifyRequest } from 'fastify';
import { editedSetting } from '#server/platform/edits/edits.ts';
import type { Server } from '#server/platform/http/route.ts';
import { byId, callerOf, INTERNAL, retryHeaders, sendDone } from '#server/platform/http/route.ts';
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

  server.get('/api/users', {
    config,
    schema: { summary: 'The accounts', tags, response: { 200: pageOf(account) } },
    handler: async () => wholePage(await listAccounts(platform)),
  });

  server.patch('/api/users/:id', {
    config,
    schema: { summary: 'Change a role, disable or enable', tags, params: byId, body: accountChanges },
    handler: async (request, reply) =>
      sendDone(reply, changeAccount(db, await emailOf(request.params.id), request.body)),
  });

  server.post('/api/users/:id/password-reset', {
    config,
    schema: {
      summary: 'Issue a password reset link',
      tags,
      params: byId,
      headers: retryHeaders,
      response: { 200: issuedLink, 201: issuedLink },
    },
    async handler(request, reply) {
      const email = await emailOfAnother(request, request.params.id);
      return issueLink(auth, reply, passwordResetFor(email));
    },
  });

  server.delete('/api/users/:id/second-factor', {
    config,
    schema: { summary: 'Reset a second factor', tags, params: byId },
    handler: async (request, reply) =>
      sendDone(reply, resetSecondFactor(db, await emailOfAnother(request, request.params.id))),
  });

  server.delete('/api/users/:id/single-sign-on', {
    config,
    schema: { summary: 'Unlink an account from single sign-on', tags, params: byId },
    handler: async (request, reply) =>
      sendDone(reply, unlinkSingleSignOn(db, await emailOf(request.params.id))),
  });

  server.delete('/api/users/:id/sign-ins', {
    config,
    schema: { summary: "End an account's sign-ins", tags, params: byId },
    handler: async (request, reply) => sendDone(reply, endSignIns(db, await emailOf(request.params.id))),
  });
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

  server.get('/api/sign-in-policy', {
    config,
    schema: { summary: 'The sign-in policy', tags, response },
    handler: () => policy.read(db),
  });

  server.put('/api/sign-in-policy', {
    config,
    schema: { summary: 'Change the sign-in policy', tags, body, response },
    handler: (request) => policy.change(db, request.body),
  });
}
