import type {
  FeedItem,
  FilterOption,
  MapEvent,
  NewItems,
  OptionField,
  SeenItems,
  SourceStatus,
  VictimStatistics,
} from '#shared/api/feeds.ts';
import type { Page } from '#shared/api/replies.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import { addressOf, documentPath, request } from './request.ts';

export type FeedFilter = Partial<Record<OptionField | 'q' | 'brief' | 'new', string>>;
export type FeedQuery = FeedFilter & { limit?: number; offset?: number };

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
};
