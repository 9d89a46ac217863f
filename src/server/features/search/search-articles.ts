import { countRows } from '#server/platform/database/count-rows.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { engineOf } from '#server/platform/database/engine-of.ts';
import { fromJson } from '#server/platform/database/json-column.ts';
import type { Article, SearchHit } from '#shared/api/articles.ts';
import type { Page } from '#shared/api/replies.ts';
import { textAt } from '#shared/articles/field-paths.ts';
import type { ArticleCollection } from '#shared/articles/kinds.ts';
import { fold } from '#shared/text.ts';
import type { Tlp } from '#shared/tlp.ts';
import { withinCeiling } from '../articles/index.ts';

export interface SearchQuery {
  q: string;
  source?: ArticleCollection;
  limit: number;
  offset: number;
  ceiling: Tlp;
}

export async function searchArticles(db: Db, query: SearchQuery): Promise<Page<SearchHit>> {
  const needle = fold(query.q.trim());
  if (!needle) return { items: [], total: 0 };

  let matches = db
    .selectFrom('articles')
    .where('seq', 'in', engineOf(db).rowsContaining('article_search', needle))
    .where('deletedAt', 'is', null)
    .where(withinCeiling(query.ceiling));
  if (query.source) matches = matches.where('collection', '=', query.source);

  const rows = await matches
    .select(['collection', 'data'])
    .orderBy('createdAt', 'desc')
    .orderBy('seq', 'desc')
    .limit(query.limit)
    .offset(query.offset)
    .execute();
  const items = rows.map((row) => toHit(row.collection, fromJson<Article>(row.data)));
  return { items, total: await countRows(matches) };
}

function toHit(source: ArticleCollection, article: Article): SearchHit {
  const text = (field: string): string | undefined => textAt(article, field) || undefined;
  return {
    id: article.id,
    source,
    draft: article.draft,
    title: article.title,
    name: text('name'),
    context: text('context'),
    overview: text('overview'),
    // A geo article has none of the specified preview fields, so its summary stands in for the last.
    description: text('executiveSummary') ?? text('description'),
  };
}
