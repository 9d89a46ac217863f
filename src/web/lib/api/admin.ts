import type { AuditEntry, AuditFilter } from '#shared/api/audit.ts';
import type { FirestoreImport } from '#shared/api/moving-in.ts';
import type { Page } from '#shared/api/replies.ts';
import type { GeneralSettings } from '#shared/api/settings.ts';
import type { Versioned } from '#shared/api/versions.ts';
import { addressOf, get, post, type Range, request } from './request.ts';

export const adminApi = {
  settings: (): Promise<Versioned<GeneralSettings>> => get('/settings'),
  changeSettings: (changes: Versioned<Partial<GeneralSettings>>): Promise<Versioned<GeneralSettings>> =>
    request('PATCH', '/settings', { body: changes }),

  audit: (query: AuditFilter & Range): Promise<Page<AuditEntry>> => get('/audit', query),
  auditExportAddress: (filter: AuditFilter): string => addressOf('/audit/export', filter),

  importFirestore: (body: Blob, query: { collection?: string; dryRun?: 1 }): Promise<FirestoreImport> =>
    post('/import/firestore', body, { query }),
};
