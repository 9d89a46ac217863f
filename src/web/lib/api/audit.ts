import type { AuditEntry, AuditFilter } from '#shared/api/audit.ts';
import type { Page } from '#shared/api/replies.ts';
import { addressOf, type Range, request } from './request.ts';

export const auditApi = {
  audit: (query: AuditFilter & Range): Promise<Page<AuditEntry>> => request('GET', '/audit', { query }),
  auditExportAddress: (filter: AuditFilter): string => addressOf('/audit/export', filter),
};
