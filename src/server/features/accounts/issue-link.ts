import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Config } from '#server/platform/config/config.ts';
import { readProductName } from '#server/platform/database/admin-settings.ts';
import type { Db } from '#server/platform/db.ts';
import { callerOf, type SecretRequest, secretRequestOf } from '#server/platform/http/route.ts';
import { sha256 } from '#server/platform/ids.ts';
import { RequestFailure } from '#server/platform/outbound/failures.ts';
import type { Platform } from '#server/platform/platform.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { timestamp } from '#server/platform/time.ts';
import type { IssuedLink, LinkDetails } from '#shared/api/accounts.ts';
import { changeAccounts } from './accounts.ts';
import { closeLinks, createLink, type Link, linkMadeBy, noteMailed } from './links.ts';
import type { Auth } from './sign-in.ts';
import { findUserById, isActiveAdmin } from './users.ts';

const WORDING = {
  invitation: { page: '/invitation', subject: 'Your invitation to', deed: 'has invited you to' },
  'password-reset': {
    page: '/reset-password',
    subject: 'Choose a new password for',
    deed: 'has asked you to choose a new password for',
  },
};

/** An invitation or a password reset. */
export interface LinkOrder extends LinkDetails, Pick<Link, 'role'> {
  /** Runs once, in the transaction that stores the link: the checks, other changes and the audit entry. */
  prepare(trx: Db): Promise<void>;
}

/** Answers an admin's request for a link. It is mailed if it can be. Otherwise the admin is shown it, to pass on. */
export function issueLink(
  { platform, inTurn }: Auth,
  reply: FastifyReply,
  { prepare, ...wanted }: LinkOrder,
): Promise<IssuedLink> {
  const { request } = reply;
  const admin = callerOf(request);
  const asked = secretRequestOf(request, platform.secret());

  // A repeated request waits for the first, to learn whether the link has been mailed.
  return inTurn(asked.id, async () => {
    const { token, ...link } = await changeAccounts(platform.db, async (trx) => {
      // The admin may have lost the role since their request arrived.
      if (!isActiveAdmin(await findUserById(trx, admin.id))) {
        throw new Refusal('forbidden', 'Only an admin may do that.');
      }
      const first = await linkMadeBy(trx, asked);
      reply.code(first ? 200 : 201);
      if (first) return { ...first, token: repeatedToken(first, wanted, asked) };
      await prepare(trx);
      await closeLinks(trx, { email: wanted.email, purpose: wanted.purpose });
      return createLink(trx, { ...wanted, issuedBy: admin.email }, asked);
    });
    const url = `${portalUrlOf(platform.config, request)}${WORDING[wanted.purpose].page}#${token}`;
    return handOver(platform, { ...link, purpose: wanted.purpose }, url);
  });
}

function repeatedToken(first: Link, wanted: Omit<LinkOrder, 'prepare'>, asked: SecretRequest): string {
  const made = `This request has already made a link for ${first.email}`;
  if (first.purpose !== wanted.purpose || first.email !== wanted.email || first.role !== wanted.role) {
    throw new Refusal('conflict', `${made}, with other details.`);
  }
  if (first.closed || first.expiresAt <= timestamp()) {
    throw new Refusal('conflict', `${made}, which no longer works.`);
  }
  const token = asked.secretFor(first.expiresAt);
  if (sha256(token) !== first.hash) throw new Refusal('conflict', `${made}, which can't be shown again.`);
  return token;
}

async function handOver(
  { db, config, mail }: Platform,
  link: Link & LinkDetails,
  url: string,
): Promise<IssuedLink> {
  const { purpose, email, issuedBy, expiresAt } = link;
  if (link.mailed) return { link: null, mailError: null, expiresAt };
  if (!mail) return { link: url, mailError: null, expiresAt };

  const { subject, deed } = WORDING[purpose];
  const productName = await readProductName(db, config);
  const text = [
    `${issuedBy} ${deed} ${productName}.`,
    url,
    `The link works once, until ${new Date(expiresAt).toUTCString()}.`,
  ].join('\n\n');
  try {
    await mail.send({ to: email, id: link.hash, subject: `${subject} ${productName}`, text });
  } catch (error) {
    if (!(error instanceof RequestFailure)) throw error;
    return { link: url, mailError: error.message, expiresAt };
  }
  await noteMailed(db, link);
  return { link: null, mailError: null, expiresAt };
}

/** The public address, or else the one that this request came to. */
export function portalUrlOf({ publicUrl }: Config, { protocol, host }: FastifyRequest): string {
  return publicUrl ?? `${protocol}://${host}`;
}
