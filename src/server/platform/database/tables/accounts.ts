import type { Role } from '#shared/api/session.ts';

interface Stamped {
  id: string;
  createdAt: string;
  updatedAt: string;
}

/** The first three are better-auth's. Only the columns that our own queries use are listed. */
export interface AccountTables {
  users: Stamped & { name: string; email: string; emailVerified: number; role: Role; disabled: number };
  sessions: Stamped & { userId: string; token: string; expiresAt: string };
  credentials: Stamped & { userId: string; accountId: string; providerId: string; password: string | null };
  sign_in_failures: { emailHash: string; address: string; failedAt: string };
  one_time_links: { hash: string; purpose: 'set-up'; expiresAt: string };
}
