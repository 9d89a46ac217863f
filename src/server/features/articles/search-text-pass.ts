import { fromJson } from '#server/platform/database/rows.ts';
import { searchText, storeChangedSearchText } from '#server/platform/database/search-text.ts';
import type { Pass } from '#server/platform/passes.ts';
import type { Article } from '#shared/api/articles.ts';
import type { ArticleCollection } from '#shared/articles/kinds.ts';
import { searchableOf } from './content.ts';
import { storeHeads } from './heads.ts';

/** One at a time, since an article may be a megabyte. Those in the trash too, since they may come back. */
export function articleSearchPass(collection: ArticleCollection): Pass<string> {
  return {
    name: `search text of ${collection} in plain signs`,
    lock: collection,
    async step(trx, after) {
      const row = await trx
        .selectFrom('articles')
        .select(['seq', 'id', 'deletedAt', 'data'])
        .where('collection', '=', collection)
        .where('id', '>', after ?? '')
        .orderBy('id')
        .limit(1)
        .executeTakeFirst();
      if (!row) return undefined;

      const { seq } = row;
      const article = fromJson<Article>(row.data);
      const text = searchText(searchableOf(article));
      const hasChanged = await storeChangedSearchText(trx, 'article_search', [{ seq, text }]);
      if (hasChanged && !row.deletedAt) await storeHeads(trx, collection, [{ seq, article }]);
      return row.id;
    },
  };
}
