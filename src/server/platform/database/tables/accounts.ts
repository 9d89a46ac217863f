import type { Role } from '#shared/api/session.ts';

interface Stamped {
  id: string;
  createdAt: string;
  updatedAt: string;
}

/** The first three are better-auth's. Only the columns that our own queries use are listed. */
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
  credentials: Stamped & { userId: string; accountId: string; providerId: string; password: string | null };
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
  };
}
