import { z } from 'zod';
import type { Collection } from '#server/platform/documents/collection.ts';
import { textFilters } from '#server/platform/documents/schemas.ts';
import type { Portal } from '#server/platform/portal.ts';
import { type ArticleKind, hasSubSections } from '#shared/articles/kinds.ts';
import { isReadable } from './ceiling.ts';
import { deleteArticle } from './deletion.ts';
import { listArticles } from './list.ts';
import { createArticle, updateArticle } from './save.ts';
import { articleFields } from './schema.ts';
import { findLive } from './store.ts';
import { upsertArticles } from './upsert.ts';

export function articleCollection(articles: Portal, kind: ArticleKind): Collection {
  const { db } = articles;
  const name = kind.collection;
  const topLevelFields = kind.fields.map((field) => field.path).filter((path) => !path.includes('.'));
  return {
    name,
    fields: articleFields(kind),
    filters: {
      ...textFilters([
        ...topLevelFields,
        'tags',
        'tlp',
        'author',
        ...(hasSubSections(kind) ? ['subSection'] : []),
      ]),
      draft: z.enum(['true', 'false']),
      ...(hasSubSections(kind) && {
        inMenu: z.enum(['true', 'false']).describe("Whether its subsection is one of the sidebar's"),
      }),
    },
    list: (query, { ceiling }) => listArticles(db, name, query, ceiling),
    async find(id, { ceiling }) {
      const article = (await findLive(db, name, id))?.article;
      return article && isReadable(article, ceiling) ? article : undefined;
    },
    writes: {
      access: 'user',
      create: (document, { email, ceiling }) =>
        createArticle({ ...articles, kind, email, ceiling }, document),
      update: (id, changes, { email, ceiling }) =>
        updateArticle({ ...articles, kind, email, ceiling }, id, changes),
      remove: (id) => deleteArticle(db, name, id),
      upsert: (documents, { email, ceiling }) =>
        upsertArticles({ ...articles, kind, email, ceiling }, documents),
    },
  };
}
