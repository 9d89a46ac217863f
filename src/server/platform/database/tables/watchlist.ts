import type { Generated } from 'kysely';
import type { WatchCollection } from '#shared/watchlist.ts';

export interface WatchlistTables {
  watches: {
    seq: Generated<number>;
    collection: WatchCollection;
    id: string;
    /** What makes two rows of a spreadsheet the same watch. */
    identity: string;
    /** Folded, for sorting and the text filter. */
    name: string;
    /** Changes with each save, and is null once that save has been matched against history. */
    unmatched: string | null;
    data: string;
  };
  /** `data` is the alert. The other columns repeat what lists filter and sort by. */
  alerts: {
    id: string;
    watchSeq: number | null;
    watchId: string;
    watchCollection: string;
    collection: string;
    status: string;
    quiet: number;
    level: string;
    confidence: string;
    assignee: string;
    urgency: number;
    date: string;
    raisedAt: string;
    /** Set when it should notify, until delivery has taken it. */
    unannouncedAt: string | null;
    /** Folded, for the text filter. */
    text: string;
    data: string;
  };
}
