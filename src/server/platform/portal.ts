import type { Article } from '#shared/api/articles.ts';
import type { AnyWatch } from '#shared/api/watches.ts';
import type { ArticleCollection } from '#shared/articles/kinds.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import type { INTAKE } from '#shared/reports.ts';
import type { WatchCollection } from '#shared/watches/kinds.ts';
import type { Db } from './db.ts';
import type { Document } from './documents/collection.ts';
import type { Platform } from './platform.ts';
import type { Reader } from './reader.ts';

/** The platform, and the reactions by which a feature reaches those that it may not import. */
export type Portal = Platform & Reactions;

export interface SavedArticle {
  seq: number;
  collection: ArticleCollection;
  article: Article;
}

interface StoredItems {
  collection: FeedCollection;
  ids: string[];
  /** They are old news, so nobody is notified of them. */
  isBacklog: boolean;
}

/** `server/reactions.ts` says who is behind each. One that takes `trx` runs in that transaction, and can undo it. */
interface Reactions {
  /** `hasSameText` says that the save changed only the article's status or marking. */
  onArticleSaved(trx: Db, saved: SavedArticle & { hasSameText?: boolean }): Promise<void>;
  /** The article has gone to the trash. */
  onArticleDeleted(trx: Db, saved: SavedArticle): Promise<void>;
  /** Runs before a transaction that stores or deletes any of these, so that slow work is done while nobody waits. */
  onItemsExpected(collection: FeedCollection | 'kev' | typeof INTAKE): Promise<void>;
  onItemsStored(trx: Db, items: StoredItems): Promise<void>;
  onItemDeleted(trx: Db, collection: FeedCollection, item: Document): Promise<void>;
  /** Runs after a government's levels for these countries have been stored, whether or not they changed. */
  onAdviceStored(countries: string[]): Promise<void>;
  /** Gets the `seq` of each stored item that has gone to another story. */
  onStoriesChanged(trx: Db, itemSeqs: number[]): Promise<void>;
  /** Gets the entries of the catalogue of exploited vulnerabilities that are new, changed or gone. */
  onExploitedStored(trx: Db, cves: string[], isFirst: boolean): Promise<void>;
  /** A source has brought a partner's report, or a new version of one. */
  onReportChanged(trx: Db, id: string, isBacklog: boolean): Promise<void>;
  /** The watch and its alerts are still there. */
  onWatchDeleting(trx: Db, collection: WatchCollection, id: string): Promise<void>;
  /** Runs after the commit and before the reply, so that a new watch's alerts exist once it is acknowledged. */
  onWatchesSaved(stopping?: AbortSignal): Promise<void>;
  /** The suppliers, products and keywords that the sentences surely name, each once, if the reader may see watches. */
  watchesNamedIn(reader: Reader, sentences: string[]): Promise<AnyWatch[]>;
}
