import type { Generated } from 'kysely';
import type { AuditEntry } from '#shared/api/audit.ts';
import type { Role } from '#shared/api/session.ts';
import type { ApiToken } from '#shared/api/tokens.ts';

interface Stamped {
  id: string;
  createdAt: string;
  updatedAt: string;
}

/** The tables of users, sessions and credentials have more columns, which nothing uses. */
export interface AccountTables {
  users: Stamped & {
    name: string;
    email: string;
    emailVerified: number;
    role: Role;
    disabled: number;
    lastSignInAt: string | null;
  };
  sessions: Stamped & {
    userId: string;
    token: string;
    expiresAt: string;
    ipAddress: string | null;
    userAgent: string | null;
    /** Encrypted: the second factor that this session is enrolling. */
    offeredSeed: string | null;
    offeredAt: string | null;
  };
  credentials: Stamped & {
    userId: string;
    accountId: string;
    providerId: string;
    password: string | null;
    /** The hash that a reset took away, so that the same password can't be chosen again. */
    withdrawnPassword: string | null;
  };
  /** `seed` is encrypted. Only a code of a later step than `lastStep` is accepted. */
  second_factors: { userId: string; seed: string; lastStep: number };
  recovery_codes: { hash: string; userId: string };
  sign_in_failures: { emailHash: string; address: string; failedAt: string };
  one_time_links: {
    hash: string;
    purpose: 'set-up' | 'invitation' | 'password-reset' | 'second-factor';
    email: string;
    /** What an invitation grants. */
    role: Role;
    expiresAt: string;
    /** The admin's email address, for an invitation or a password reset. */
    issuedBy: string | null;
    /** The same for each repeat of the request that made it. */
    requestId: string | null;
    /** Set once it is used or withdrawn. The row stays until it expires, so that a repeat of its request makes no new link. */
    closed: Generated<number>;
    mailed: Generated<number>;
  };
  api_tokens: Omit<ApiToken, 'owner' | 'state'> & {
    userId: string;
    hash: string;
    /** A revoked token's row stays, so that a repeat of the request that made it makes no new one. */
    endedBy: 'revoking' | 'disabling' | null;
  };
  /** The database refuses to change or delete a row. */
  audit: Omit<AuditEntry, 'id'> & {
    seq: Generated<number>;
    articleSeq: number | null;
    attachmentId: string | null;
  };
  /** How many costly requests a user has made in one minute. */
  request_counts: { userId: string; minute: string; count: number };
}
