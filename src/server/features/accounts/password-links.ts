import { audit } from '#server/platform/audit.ts';
import { readProductName } from '#server/platform/database/admin-settings.ts';
import type { Db } from '#server/platform/db.ts';
import { INTERNAL, type Server, sendDone } from '#server/platform/http/route.ts';
import type { Platform } from '#server/platform/platform.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { ChosenPassword, LinkDetails } from '#shared/api/accounts.ts';
import { chosenPassword, linkDetails, linkToken } from '#shared/api/accounts.ts';
import { type SetUpRequest, setUpRequest } from '#shared/api/session.ts';
import { changeAccounts, requireUser, resetPassword } from './accounts.ts';
import { OPEN } from './guard.ts';
import { acceptInvitation } from './invitations.ts';
import type { LinkOrder } from './issue-link.ts';
import { closeLinks, createLink, findLink, type Link } from './links.ts';
import { hashNewPassword, hashPasswordFor } from './password-rules.ts';
import { endSessionsOf } from './sessions.ts';
import { activeAdmins, findUserByEmail, insertUser, updateUser, withdrawPassword } from './users.ts';

/** What a visitor may do with a one-time link: an invitation, a password reset or the set-up. */
export function addLinkRoutes(server: Server, platform: Platform): void {
  const { db } = platform;

  server.post('/api/auth/link', {
    config: OPEN,
    schema: {
      summary: 'What a one-time link is for',
      tags: INTERNAL,
      body: linkToken,
      response: { 200: linkDetails },
    },
    handler: async (request) => linkDetails.parse(await requirePasswordLink(db, request.body.token)),
  });

  server.post('/api/auth/link/password', {
    config: OPEN,
    schema: { summary: 'Choose a password by one-time link', tags: INTERNAL, body: chosenPassword },
    handler: (request, reply) => sendDone(reply, choosePassword(platform, request.body)),
  });

  server.post('/api/set-up', {
    config: OPEN,
    schema: { summary: 'Create the first admin', tags: INTERNAL, body: setUpRequest },
    async handler(request, reply) {
      await completeSetUp(platform, request.body);
      return reply.code(201).send({});
    },
  });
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

/** If there is no admin, creates the one in the settings, or else returns the path of a set-up link. */
export async function prepareFirstAdmin(platform: Platform): Promise<string | null> {
  const { db, config } = platform;
  if (await hasAdmin(db)) return null;

  if (config.firstAdmin) {
    await createFirstAdmin(platform, config.firstAdmin);
    return null;
  }

  const { token } = await createLink(db, { purpose: 'set-up' });
  // Browsers don't send the fragment, so the token reaches no proxy's log.
  return `/set-up#${token}`;
}

async function completeSetUp(platform: Platform, request: SetUpRequest): Promise<void> {
  const link = await findLink(platform.db, request.token);
  if (link?.purpose === 'set-up' && (await createFirstAdmin(platform, request))) return;
  throw new Refusal(
    'forbidden',
    'This set-up link has been used or has expired. Until there is an admin, each start prints a new one.',
  );
}

async function hasAdmin(db: Db): Promise<boolean> {
  return (await activeAdmins(db)).length > 0;
}

/** Returns false if someone else became the first admin meanwhile. */
async function createFirstAdmin(
  { db, config }: Platform,
  { email, password }: { email: string; password: string },
): Promise<boolean> {
  const hash = await hashNewPassword(password, { email, productName: await readProductName(db, config) });
  return changeAccounts(db, async (trx) => {
    if (await hasAdmin(trx)) return false;
    const user = (await findUserByEmail(trx, email)) ?? (await insertUser(trx, { email, role: 'admin' }));
    await updateUser(trx, user.id, { role: 'admin', disabled: 0 });
    await resetPassword(trx, user, hash);
    await closeLinks(trx, { purpose: 'set-up' });
    await audit(trx, { area: 'admin', action: 'Created the first admin', target: user.email });
    return true;
  });
}
