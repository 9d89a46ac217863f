import type { Advice } from '#shared/api/advice.ts';
import type { CountryReport, TripBrief } from '#shared/api/countries.ts';
import type {
  FeedItem,
  FilterOption,
  MapEvent,
  NewItems,
  OptionField,
  ReportChanges,
  SeenItems,
  SourceStatus,
  StaffReport,
  VictimStatistics,
} from '#shared/api/feeds.ts';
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
import type { EVENTS, FeedCollection, NewsCollection } from '#shared/feeds/kinds.ts';
import { addressOf, documentPath, request, unlessGone } from './request.ts';

export type FeedFilter = Partial<Record<OptionField | 'q' | 'brief' | 'new', string>>;
export type FeedQuery = FeedFilter & { limit?: number; offset?: number };

type Report = Versioned<FeedItem<typeof EVENTS>>;

const reportPath = (id: string): string => `/events/reports/${encodeURIComponent(id)}`;

function sourcePath(id: string): string {
  return `/sources/${encodeURIComponent(id)}`;
}

export const feedsApi = {
  feedItems: <Name extends FeedCollection>(
    collection: Name,
    query: FeedQuery,
  ): Promise<Page<FeedItem<Name>>> => request('GET', `/collections/${collection}`, { query }),
  feedItem: <Name extends FeedCollection>(collection: Name, id: string): Promise<FeedItem<Name>> =>
    request('GET', documentPath(collection, id)),
  feedOptions: (collection: FeedCollection, field: OptionField): Promise<Page<FilterOption>> =>
    request('GET', `/feeds/${collection}/options`, { query: { field } }),
  feedStatus: (): Promise<Page<SourceStatus>> => request('GET', '/feeds/status'),
  feedExportAddress: (collection: FeedCollection, filter: FeedFilter): string =>
    addressOf(`/feeds/${collection}/export`, filter),
  visitFeed: (collection: FeedCollection): Promise<{ previous: string | null }> =>
    request('POST', `/feeds/${collection}/visit`),
  newItems: (collection: FeedCollection, query: FeedQuery): Promise<NewItems> =>
    request('GET', `/feeds/${collection}/new`, { query }),
  markSeen: (collection: FeedCollection, query: FeedFilter, body: SeenItems): Promise<void> =>
    request('POST', `/feeds/${collection}/seen`, { query, body }),
  victimStatistics: (query: FeedFilter): Promise<VictimStatistics> =>
    request('GET', '/victims/statistics', { query }),
  mapEvents: (): Promise<Page<MapEvent>> => request('GET', '/map/events'),

  reportEvent: (body: StaffReport, key: string): Promise<Report> =>
    request('POST', '/events/reports', { body, key }),
  correctReport: (id: string, body: ReportChanges): Promise<Report> =>
    request('PATCH', reportPath(id), { body }),
  withdrawReport: (id: string): Promise<void> => request('DELETE', reportPath(id)).catch(unlessGone),

  country: (code: string): Promise<CountryReport> => request('GET', `/countries/${encodeURIComponent(code)}`),
  tripBrief: (id: string): Promise<TripBrief> => request('GET', `/trips/${encodeURIComponent(id)}/brief`),
  /** Four governments and 250 countries fit in the longest page. */
  allAdvice: (): Promise<Page<Advice>> => request('GET', '/advice', { query: { limit: 1000 } }),

  async baseMapFile<Content>(name: string): Promise<Content> {
    const response = await fetch(`/base-map/${name}.json`);
    if (!response.ok) throw new Error(`The base map's ${name} answered ${response.status}.`);
    return response.json();
  },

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
