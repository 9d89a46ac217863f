import type { ImportResult } from '#shared/api/imports.ts';
import type { Page } from '#shared/api/replies.ts';
import type {
  NewSourceRequest,
  PastRun,
  Preview,
  Retention,
  RunResult,
  SourceChanges,
  SourceDetails,
  SourceKindInfo,
} from '#shared/api/sources.ts';
import type { Versioned } from '#shared/api/versions.ts';
import type { NewsCollection } from '#shared/feeds/kinds.ts';
import { addressOf, request } from './request.ts';

function sourcePath(id: string): string {
  return `/sources/${encodeURIComponent(id)}`;
}

export const sourcesApi = {
  sources: (): Promise<Page<SourceDetails>> => request('GET', '/sources'),
  sourceKinds: (): Promise<Page<SourceKindInfo>> => request('GET', '/sources/kinds'),
  previewSource: (body: { kind: string; url: string }): Promise<Preview> =>
    request('POST', '/sources/preview', { body, slow: true }),
  addSource: (body: NewSourceRequest, key: string): Promise<SourceDetails> =>
    request('POST', '/sources', { body, key }),
  changeSource: (id: string, body: SourceChanges): Promise<SourceDetails> =>
    request('PATCH', sourcePath(id), { body }),
  deleteSource: (id: string): Promise<void> => request('DELETE', sourcePath(id)),
  runSource: (id: string): Promise<RunResult> => request('POST', `${sourcePath(id)}/run`, { slow: true }),
  uploadToSource: (id: string, body: Blob): Promise<RunResult> =>
    request('POST', `${sourcePath(id)}/upload`, { body }),
  sourceRuns: (id: string): Promise<Page<PastRun>> => request('GET', `${sourcePath(id)}/runs`),
  opmlAddress: (): string => addressOf('/sources/export'),
  importOpml: (body: Blob, query: { collection: NewsCollection; dryRun?: 1 }): Promise<ImportResult> =>
    request('POST', '/import/opml', { body, query }),
  retention: (): Promise<Versioned<Retention>> =>
    request('GET', '/settings/retention', { query: { withVersion: 1 } }),
  setRetention: (body: Versioned<Retention>): Promise<Versioned<Retention>> =>
    request('PUT', '/settings/retention', { body }),
};
