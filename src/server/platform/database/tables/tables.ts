import type { AccountTables } from './accounts.ts';
import type { ArticleTables } from './articles.ts';
import type { BriefIssueTables } from './brief-issues.ts';
import type { DeliveryTables } from './delivery.ts';
import type { FeedTables } from './feeds.ts';
import type { KnowledgeTables } from './knowledge.ts';
import type { PartnerTables } from './partners.ts';
import type { ReferenceTables } from './reference.ts';
import type { SharingTables } from './sharing.ts';
import type { StoryTables } from './stories.ts';
import type { TripBriefTables } from './trip-briefs.ts';
import type { WatchlistTables } from './watchlist.ts';

/** Only types that both databases store alike: text (times and JSON too), integers (flags too), doubles and bytes. */
export interface Tables
  extends AccountTables,
    ArticleTables,
    BriefIssueTables,
    DeliveryTables,
    FeedTables,
    KnowledgeTables,
    PartnerTables,
    SharingTables,
    StoryTables,
    TripBriefTables,
    WatchlistTables,
    ReferenceTables {
  /** A row for each change to something editable, with the values that it replaced. Version 1 has none. */
  edits: { kind: string; id: string; version: number; replaced: string };
  migrations: { name: string; appliedAt: string };
  /** What was imported from Firebase, so that nothing is imported twice, even after it is deleted. */
  moved_in: { collection: string; id: string; detail: string };
  /** For a search table that is owed a wipe: how many rows were deleted, and how many of those have left its indexes. */
  search_wipes: { name: string; deleted: number; merged: number };
  settings: { name: string; value: string };
}
