import type { Generated } from 'kysely';
import type { AuditEntry } from '#shared/api/audit.ts';
import type { ApiToken } from '#shared/api/tokens.ts';

export interface OversightTables {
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
