import type { Generated } from 'kysely';
import type { AuditEntry } from '#shared/api/audit.ts';
import type { ApiToken } from '#shared/api/tokens.ts';

export interface OversightTables {
  api_tokens: Omit<ApiToken, 'owner'> & { userId: string; hash: string };
  /** The database refuses to change or delete a row. */
  audit: Omit<AuditEntry, 'id'> & {
    seq: Generated<number>;
    articleSeq: number | null;
    attachmentId: string | null;
  };
  /** How many costly requests a user has made in one minute. */
  request_counts: { userId: string; minute: string; count: number };
}
