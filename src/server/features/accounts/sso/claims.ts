import type { SingleSignOn } from '#server/platform/config/config.ts';
import { emailAddress } from '#shared/api/session.ts';

/** Providers send a flag as a boolean, a number or text. */
const YES = /^(true|1)$/i;
const GOOGLES_OWN_ADDRESS = /@(gmail|googlemail)\.com$/;

/** The address that a provider gives for someone, or why it can't be believed. */
export type ClaimedAddress = { email: string; doubt: null; mayJoin: boolean } | { doubt: string };

export function claimedAddress(claims: Record<string, unknown>, settings: SingleSignOn): ClaimedAddress {
  const email = emailAddress.safeParse(claims.email).data?.toLowerCase();
  if (!email) return { doubt: 'The provider gave no email address.' };
  // Microsoft Entra ID calls the flag `xms_edov`.
  const isVerified = YES.test(String(claims.email_verified ?? claims.xms_edov));
  const mayJoin = settings.domains.some((domain) => email.endsWith(`@${domain}`));

  if (!isGoogle(settings)) {
    if (isVerified || settings.trustEmails) return { email, doubt: null, mayJoin };
    return {
      doubt: `The provider has not verified ${email}. If only your admins can set addresses there, set WATCHFLOOR_OIDC_TRUST_EMAILS=1.`,
    };
  }

  // A personal Google account can be opened on any address, and stays "verified" after its owner has lost the mailbox.
  const organisation = typeof claims.hd === 'string' ? claims.hd.toLowerCase() : '';
  if (isVerified && (organisation || GOOGLES_OWN_ADDRESS.test(email))) {
    return { email, doubt: null, mayJoin: mayJoin && settings.domains.includes(organisation) };
  }
  return {
    doubt: `Google does not vouch for ${email}. It takes Gmail, or a verified Workspace account (the hd claim).`,
  };
}

function isGoogle({ issuer, clientId }: SingleSignOn): boolean {
  return new URL(issuer).host === 'accounts.google.com' || clientId.endsWith('.apps.googleusercontent.com');
}
