import type { Db } from '#server/platform/database/engine.ts';
import { engineOf } from '#server/platform/database/engine-of.ts';
import { untilChanged } from '#server/platform/database/remembered.ts';
import { countRows, fromJson } from '#server/platform/database/rows.ts';
import type { ListQuery } from '#server/platform/documents/collection.ts';
import type { Article } from '#shared/api/articles.ts';
import type { Page } from '#shared/api/replies.ts';
import { ARTICLE_KINDS, type ArticleCollection } from '#shared/articles/kinds.ts';
import type { Tlp } from '#shared/tlp.ts';
import { withinCeiling } from './ceiling.ts';

export async function listArticles(
  db: Db,
  collection: ArticleCollection,
  query: ListQuery,
  ceiling: Tlp,
): Promise<Page<Article>> {
  const { subSection, inMenu, draft, tags, ...others } = query.filters;
  let articles = db
    .selectFrom('articles')
    .where('collection', '=', collection)
    .where('deletedAt', 'is', null)
    .where(withinCeiling(ceiling));

  if (subSection) articles = articles.where('subSection', 'in', subSection);
  if (new Set(inMenu).size === 1) {
    const slugs = ARTICLE_KINDS[collection].subSections.map(({ slug }) => slug);
    articles = articles.where('subSection', inMenu?.includes('true') ? 'in' : 'not in', slugs);
  }
  if (draft) {
    const flags = draft.map((value) => Number(value === 'true'));
    articles = articles.where('draft', 'in', flags);
  }
  if (tags) {
    articles = articles.where(({ exists, selectFrom }) =>
      exists(
        selectFrom('article_tags').select('tag').whereRef('articleSeq', '=', 'seq').where('tag', 'in', tags),
      ),
    );
  }
  for (const [field, values] of Object.entries(others)) {
    if (values) articles = articles.where(engineOf(db).jsonField('data', field), 'in', values);
  }

  const rows = await articles
    .select('data')
    // It is null in every row, but without it PostgreSQL won't take the order from the index.
    .orderBy('deletedAt', 'desc')
    .orderBy('createdAt', 'desc')
    .orderBy('seq', 'desc')
    .limit(query.limit)
    .offset(query.offset)
    .execute();
  const total = await untilChanged(db, collection, [query.filters, ceiling], () => countRows(articles));
  return { items: rows.map((row) => fromJson<Article>(row.data)), total };
}
