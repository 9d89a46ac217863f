import type { Generated } from 'kysely';
import type { FeedCollection } from '#shared/feeds/collections.ts';

export interface FeedTables {
  /** `data` is the document. The other columns repeat what lists filter and sort by, with '' for none. */
  feed_items: {
    seq: Generated<number>;
    collection: FeedCollection;
    id: string;
    title: string;
    date: string;
    day: string;
    source: string;
    group: string;
    category: string;
    latitude: number | null;
    longitude: number | null;
    arrivedAt: string;
    data: string;
  };
  sources: {
    id: string;
    name: string;
    kind: string;
    url: string;
    collection: FeedCollection;
    createdAt: string;
    nextRunAt: string;
    /** Until then, one process is collecting it and no other may. */
    leasedUntil: string | null;
    lastStatus: 'ok' | 'unchanged' | 'failed' | null;
    lastSuccessAt: string | null;
    lastError: string | null;
  };
  /** What each source last said of an item. With no item it is a tombstone: a deleted item stays deleted. */
  listings: { sourceId: string; key: string; itemSeq: number | null; data: string };
  finished_follow_ups: { sourceId: string; id: string };
}
