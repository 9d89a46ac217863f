import { audit } from '#server/platform/audit.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import type { Platform } from '#server/platform/platform.ts';
import { Refusal } from '#server/platform/refusal.ts';
import {
  type ChosenPassword,
  chosenPassword,
  type LinkDetails,
  linkDetails,
  linkToken,
} from '#shared/api/accounts.ts';
import { setUpRequest } from '#shared/api/session.ts';
import { changeAccounts, requireUser, resetPassword } from './accounts.ts';
import { completeSetUp } from './first-admin.ts';
import { OPEN } from './guard.ts';
import { acceptInvitation } from './invitations.ts';
import type { LinkOrder } from './issue-link.ts';
import { findLink, type Link } from './links.ts';
import { hashPasswordFor } from './password-rules.ts';
import { endSessionsOf } from './sessions.ts';
import { withdrawPassword } from './users.ts';

/** What a visitor may do with a one-time link: an invitation, a password reset or the set-up. */
export function addLinkRoutes(server: Server, platform: Platform): void {
  const { db } = platform;

  server.post(
    '/api/auth/link',
    {
      config: OPEN,
      schema: {
        summary: 'What a one-time link is for',
        tags: INTERNAL,
        body: linkToken,
        response: { 200: linkDetails },
      },
    },
    async (request) => linkDetails.parse(await requirePasswordLink(db, request.body.token)),
  );

  server.post(
    '/api/auth/link/password',
    {
      config: OPEN,
      schema: { summary: 'Choose a password by one-time link', tags: INTERNAL, body: chosenPassword },
    },
    async (request, reply) => {
      await choosePassword(platform, request.body);
      return reply.code(204).send();
    },
  );

  server.post(
    '/api/set-up',
    { config: OPEN, schema: { summary: 'Create the first admin', tags: INTERNAL, body: setUpRequest } },
    async (request, reply) => {
      await completeSetUp(platform, request.body);
      return reply.code(201).send({});
    },
  );
}

export function passwordResetFor(email: string): LinkOrder {
  return {
    purpose: 'password-reset',
    email,
    role: 'user',
    async prepare(trx) {
      const user = await requireUser(trx, email);
      if (user.disabled) throw new Refusal('conflict', `${email} is disabled. Enable the account first.`);
      // The reason for a reset may be that someone else knows the old password.
      await withdrawPassword(trx, user.id);
      await endSessionsOf(trx, user);
      await audit(trx, { area: 'admin', action: 'Issued a password reset link', target: email });
    },
  };
}

async function requirePasswordLink(db: Db, token: string): Promise<Link & LinkDetails> {
  const link = await findLink(db, token);
  if (link?.purpose === 'invitation' || link?.purpose === 'password-reset') {
    return { ...link, purpose: link.purpose };
  }
  throw new Refusal(
    'forbidden',
    'This link has been used or withdrawn, or has expired. Ask an admin for a new one.',
  );
}

/** It signs nobody in, so a link can't be used to skip the second factor. */
async function choosePassword(platform: Platform, { token, password }: ChosenPassword): Promise<void> {
  const { db } = platform;
  const { email } = await requirePasswordLink(db, token);
  // After a double click, say that the link is used, rather than that the password is the same as before.
  const hash = await hashPasswordFor(platform, email, password).finally(() => requirePasswordLink(db, token));
  await changeAccounts(db, async (trx) => {
    // Again, since it may have been used while the password was hashed.
    const link = await requirePasswordLink(trx, token);
    const user =
      link.purpose === 'invitation' ? await acceptInvitation(trx, link) : await requireUser(trx, email);
    await resetPassword(trx, user, hash);
    await audit(trx, { area: 'account', action: 'Chose a password by link', who: email, target: email });
  });
}
