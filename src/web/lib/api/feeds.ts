import type { Advice } from '#shared/api/advice.ts';
import type { CountryReport } from '#shared/api/countries.ts';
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
import type { EventConcerns, MapConcerns } from '#shared/api/incidents.ts';
import type { Page } from '#shared/api/replies.ts';
import type {
  NewSourceRequest,
  PastRun,
  Preview,
  PreviewRequest,
  Retention,
  RunResult,
  SourceChanges,
  SourceDetails,
  SourceKindInfo,
} from '#shared/api/sources.ts';
import type { Versioned } from '#shared/api/versions.ts';
import type { EVENTS, FeedCollection, NewsCollection } from '#shared/feeds/kinds.ts';
import { addressOf, at, documentPath, get, post, request, unlessGone } from './request.ts';

export type FeedFilter = Partial<Record<OptionField | 'q' | 'brief' | 'new', string>>;
export type FeedQuery = FeedFilter & { limit?: number; offset?: number };

type Report = Versioned<FeedItem<typeof EVENTS>>;

export const feedsApi = {
  feedItems: <Name extends FeedCollection>(
    collection: Name,
    query: FeedQuery,
  ): Promise<Page<FeedItem<Name>>> => get(`/collections/${collection}`, query),
  feedItem: <Name extends FeedCollection>(collection: Name, id: string): Promise<FeedItem<Name>> =>
    get(documentPath(collection, id)),
  feedOptions: (collection: FeedCollection, field: OptionField): Promise<Page<FilterOption>> =>
    get(`/feeds/${collection}/options`, { field }),
  feedStatus: (): Promise<Page<SourceStatus>> => get('/feeds/status'),
  feedExportAddress: (collection: FeedCollection, filter: FeedFilter): string =>
    addressOf(`/feeds/${collection}/export`, filter),
  visitFeed: (collection: FeedCollection): Promise<{ previous: string | null }> =>
    post(`/feeds/${collection}/visit`),
  newItems: (collection: FeedCollection, query: FeedQuery): Promise<NewItems> =>
    get(`/feeds/${collection}/new`, query),
  markSeen: (collection: FeedCollection, query: FeedFilter, body: SeenItems): Promise<void> =>
    request('POST', `/feeds/${collection}/seen`, { query, body }),
  victimStatistics: (query: FeedFilter): Promise<VictimStatistics> => get('/victims/statistics', query),
  mapEvents: (): Promise<Page<MapEvent>> => get('/map/events'),
  mapConcerns: (): Promise<MapConcerns> => get('/map/concerns'),
  eventConcerns: (id: string): Promise<EventConcerns> => get(at`/map/concerns/${id}`),

  reportEvent: (body: StaffReport, key: string): Promise<Report> => post('/events/reports', body, { key }),
  correctReport: (id: string, body: ReportChanges): Promise<Report> =>
    request('PATCH', at`/events/reports/${id}`, { body }),
  withdrawReport: (id: string): Promise<void> =>
    request('DELETE', at`/events/reports/${id}`).catch(unlessGone),

  country: (code: string): Promise<CountryReport> => get(at`/countries/${code}`),
  /** Four governments and 250 countries fit in the longest page. */
  allAdvice: (): Promise<Page<Advice>> => get('/advice', { limit: 1000 }),

  async baseMapFile<Content>(name: string): Promise<Content> {
    const response = await fetch(`/base-map/${name}.json`);
    if (!response.ok) throw new Error(`The base map's ${name} answered ${response.status}.`);
    return response.json();
  },

  sources: (): Promise<Page<SourceDetails>> => get('/sources'),
  sourceKinds: (): Promise<Page<SourceKindInfo>> => get('/sources/kinds'),
  previewSource: (body: PreviewRequest): Promise<Preview> => post('/sources/preview', body, { slow: true }),
  addSource: (body: NewSourceRequest, key: string): Promise<SourceDetails> => post('/sources', body, { key }),
  changeSource: (id: string, body: SourceChanges): Promise<SourceDetails> =>
    request('PATCH', at`/sources/${id}`, { body }),
  deleteSource: (id: string): Promise<void> => request('DELETE', at`/sources/${id}`),
  runSource: (id: string): Promise<RunResult> => request('POST', at`/sources/${id}/run`, { slow: true }),
  uploadToSource: (id: string, body: Blob): Promise<RunResult> => post(at`/sources/${id}/upload`, body),
  sourceRuns: (id: string): Promise<Page<PastRun>> => get(at`/sources/${id}/runs`),
  opmlAddress: (): string => addressOf('/sources/export'),
  importOpml: (body: Blob, query: { collection: NewsCollection; dryRun?: 1 }): Promise<ImportResult> =>
    post('/import/opml', body, { query }),
  retention: (): Promise<Versioned<Retention>> => get('/settings/retention', { withVersion: 1 }),
  setRetention: (body: Versioned<Retention>): Promise<Versioned<Retention>> =>
    request('PUT', '/settings/retention', { body }),
};
