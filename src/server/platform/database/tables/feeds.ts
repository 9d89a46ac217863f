import type { Generated } from 'kysely';
import type { Government } from '#shared/api/advice.ts';
import type { OptionField, SourceCollection } from '#shared/api/feeds.ts';
import type { Authentication } from '#shared/api/sources.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';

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
    country: string;
    level: string;
    ended: number;
    unverified: number;
    /** Set only until the event has ended. */
    endsAt: string | null;
    /** An event that goes on until it is ended, and has not been. */
    lasting: number;
    /** When an event ended or will end, if that is known. */
    activeUntil: string | null;
    arrivedAt: string;
    /** Someone pushed, changed or relies on it, so it never expires. */
    kept: Generated<number>;
    /** When the last source that listed it was deleted. */
    orphanedAt: string | null;
    data: string;
  };
  /** How many items have each value of the columns that filters offer. */
  feed_counts: { collection: FeedCollection; field: OptionField; value: string; count: number };
  feed_search: { seq: number; text: string; grams: string | null };
  /** Each country of an event, and each that a story is about. It repeats what a country's page sorts by. */
  item_countries: { itemSeq: number; country: string; collection: FeedCollection; date: string };
  /** All the text that a feed gave for an item, where that is more than its summary. Only the index reads it. */
  item_texts: { itemSeq: number; text: string };
  /** No item with a `seq` up to `seenThrough` is new to the user. */
  feed_visits: { userId: string; collection: FeedCollection; visitedAt: string; seenThrough: number };
  /** The later items that a user has marked as seen. */
  seen_items: { itemSeq: number; userId: string };
  sources: {
    id: string;
    name: string;
    kind: string;
    /** Null when it is fed only by uploads. */
    url: string | null;
    collection: SourceCollection;
    /** Null follows the kind. */
    intervalMinutes: number | null;
    paused: number;
    /** It stores neither summaries nor whole texts. */
    titlesOnly: Generated<number>;
    createdAt: string;
    nextRunAt: string;
    /** Until then, one process is collecting it and no other may. */
    leasedUntil: string | null;
    etag: string | null;
    lastModified: string | null;
    /** How many runs in a row have failed. */
    failures: number;
    /** How many of those were scheduled runs. Only these lengthen the wait. */
    scheduledFailures: Generated<number>;
    /** The number of items in its latest reply that had any. */
    lastListed: Generated<number>;
    /** Some of its items may still have an earlier name, or texts from before it was set to titles only. */
    renamed: Generated<number>;
    /** Its last run left expired items for the retention job to remove. */
    expiring: Generated<number>;
    /** An upload to a source that has an address counts here, and not as a success of that address. */
    lastUploadAt: string | null;
    /** How the last successful run ended. */
    lastOutcome: 'ok' | 'unchanged' | 'empty' | null;
    /** When that run started, which is the `listedAt` of all that it listed. */
    lastSuccessAt: string | null;
    lastChangeAt: string | null;
    lastError: string | null;
    /** How `credentials` are sent. */
    authentication: Authentication | null;
    /** Encrypted. */
    credentials: string | null;
    /** For a partner's source, how far it has been read, as JSON. */
    progress: string | null;
  };
  source_runs: { seq: Generated<number>; sourceId: string; data: string };
  /** What each source last said of an item. */
  listings: {
    sourceId: string;
    key: string;
    /** Null makes it a tombstone: a deleted item stays deleted. */
    itemSeq: number | null;
    /** The part of an index in which it was found. */
    part: string | null;
    listedAt: string;
    changedAt: string;
    /** Null once a later message has superseded it. */
    data: string | null;
  };
  finished_follow_ups: { sourceId: string; id: string };
  /** The parts that a source's index named at its first collection. Their items never count as news. */
  first_parts: { sourceId: string; id: string };
  /** When things became news, for briefs. */
  arrivals: {
    stream: FeedCollection | 'kev' | 'articles';
    /** An item's id, a CVE id, or an article's `seq`. */
    key: string;
    /** Set for a feed item. The row is deleted with the item. */
    itemSeq: number | null;
    /** Only `arrived` and `worsened` are news. The others keep a thing from being taken for news later. */
    kind: 'arrived' | 'worsened' | 'eased' | 'history';
    /** Its importance at that time; for `eased`, its importance before. */
    weight: number;
    at: string;
  };
  /** What each government advises now. */
  advice: {
    country: string;
    government: Government;
    /** A part of the country that has advice of its own, or '' for the whole. */
    area: string;
    level: number;
    wording: string;
    regional: number;
    updatedAt: string | null;
    link: string | null;
    /** The government's own statements, as a JSON list. */
    reasons: string;
    /** The key and fields of the news item that stands for this level. */
    item: string;
    /** The places that it last warned against. Null until its notes have been read. */
    warnings: string | null;
  };
  advice_changes: {
    seq: Generated<number>;
    country: string;
    government: Government;
    area: string;
    from: number;
    to: number;
    fromWording: string;
    toWording: string;
    changedAt: string;
    link: string | null;
  };
}
