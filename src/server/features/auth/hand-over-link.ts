import type { FastifyRequest } from 'fastify';
import { readProductName } from '#server/platform/database/admin-settings.ts';
import { callerOf } from '#server/platform/http/caller.ts';
import { RequestFailure } from '#server/platform/outbound/request-failure.ts';
import type { Platform } from '#server/platform/platform.ts';
import type { IssuedLink, LinkDetails } from '#shared/api/accounts.ts';
import type { NewLink } from './link-store.ts';
import { portalUrlOf } from './portal-url.ts';

const WORDING = {
  invitation: { page: '/invitation', subject: 'Your invitation to', deed: 'has invited you to' },
  'password-reset': {
    page: '/reset-password',
    subject: 'Choose a new password for',
    deed: 'has asked you to choose a new password for',
  },
};

/** Mails the link if it can. Otherwise the admin who made `request` is shown it, to pass on. */
export async function handOverLink(
  platform: Platform,
  request: FastifyRequest,
  { purpose, email, token, expiresAt }: LinkDetails & NewLink,
): Promise<IssuedLink> {
  const { page, subject, deed } = WORDING[purpose];
  const link = `${portalUrlOf(platform.config, request)}${page}#${token}`;
  if (!platform.mail) return { link, mailError: null, expiresAt };

  const productName = await readProductName(platform.db, platform.config);
  const text = [
    `${callerOf(request).email} ${deed} ${productName}.`,
    link,
    `The link works once, until ${new Date(expiresAt).toUTCString()}.`,
  ].join('\n\n');
  try {
    await platform.mail.send({ to: email, subject: `${subject} ${productName}`, text });
    return { link: null, mailError: null, expiresAt };
  } catch (error) {
    if (!(error instanceof RequestFailure)) throw error;
    return { link, mailError: error.message, expiresAt };
  }
}
