import type { Db } from '#server/platform/database/engine.ts';
import { fromJson } from '#server/platform/database/json-column.ts';
import type { Article } from '#shared/api/articles.ts';
import type { ArticleCollection } from '#shared/articles/kinds.ts';
import type { FeedCollection } from '#shared/feeds/collections.ts';
import type { Document, Filters } from '../collections/index.ts';
import { documentsOf, itemsMatching } from '../feeds/index.ts';
import type { Span } from './span.ts';

const MOST_ITEMS = 5000;

/** By the items' own dates, newest first. */
export function itemsWithin(
  db: Db,
  collection: FeedCollection,
  { from, to }: Span,
  filters: Filters = {},
): Promise<Document[]> {
  const items = itemsMatching(db, collection, filters).where('date', '>=', from).where('date', '<', to);
  return documentsOf(items.orderBy('date', 'desc').orderBy('seq').limit(MOST_ITEMS));
}

/** An article is new when it is first published, however long it was a draft. One that was withdrawn is left out. */
export async function publishedWithin(
  db: Db,
  { from, to }: Span,
): Promise<{ collection: ArticleCollection; article: Article }[]> {
  const savedWithin = db
    .selectFrom('article_revisions')
    .select('articleSeq')
    .where('savedAt', '>=', from)
    .where('savedAt', '<', to);
  const rows = await db
    .selectFrom('articles')
    .select(['seq', 'collection', 'data'])
    .where('seq', 'in', savedWithin)
    .where('draft', '=', 0)
    .where('deletedAt', 'is', null)
    .orderBy('createdAt', 'desc')
    .execute();

  const published = [];
  for (const { seq, collection, data } of rows) {
    const time = await firstPublishedAt(db, seq);
    if (time && time >= from && time < to) published.push({ collection, article: fromJson<Article>(data) });
  }
  return published;
}

async function firstPublishedAt(db: Db, articleSeq: number): Promise<string | undefined> {
  const revisions = await db
    .selectFrom('article_revisions')
    .select(['savedAt', 'data'])
    .where('articleSeq', '=', articleSeq)
    .orderBy('version')
    .execute();
  return revisions.find(({ data }) => !fromJson<Article>(data).draft)?.savedAt;
}
