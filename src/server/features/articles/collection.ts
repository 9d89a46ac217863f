import { z } from 'zod';
import type { Db } from '#server/platform/database/engine.ts';
import { engineOf } from '#server/platform/database/engine-of.ts';
import { untilChanged } from '#server/platform/database/remembered.ts';
import { countRows, fromJson } from '#server/platform/database/rows.ts';
import type { Collection, ListQuery } from '#server/platform/documents/collection.ts';
import { textFilters } from '#server/platform/documents/schemas.ts';
import type { Portal } from '#server/platform/portal.ts';
import { type Article, additions } from '#shared/api/articles.ts';
import type { Page } from '#shared/api/replies.ts';
import {
  ARTICLE_KINDS,
  type ArticleCollection,
  type ArticleKind,
  hasSubSections,
} from '#shared/articles/kinds.ts';
import type { Tlp } from '#shared/tlp.ts';
import { isReadable, withinCeiling } from './ceiling.ts';
import { createArticle, updateArticle } from './save.ts';
import { findLive } from './store.ts';
import { deleteArticle } from './trash.ts';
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

/** Short enough for PostgreSQL to index. */
const label = z.string().max(200);

const day = z.union([z.iso.date(), z.literal('')], { error: 'must be a date as YYYY-MM-DD, or empty' });

/** Types only. As specified, no field is required and no text has a format. */
function articleFields(kind: ArticleKind): z.ZodObject {
  const shape: Record<string, z.ZodType> = {};
  const sections: Record<string, Record<string, z.ZodType>> = {};
  for (const { path, input } of kind.fields) {
    const [name = '', section] = path.split('.');
    if (section === undefined) shape[name] = input === 'date' ? day : z.string();
    else sections[name] = { ...sections[name], [section]: z.string() };
  }
  for (const [name, parts] of Object.entries(sections)) shape[name] = z.looseObject(parts).partial();

  return z
    .looseObject({
      ...shape,
      ...additions.shape,
      ...(hasSubSections(kind) && { subSection: label }),
      tags: z.array(label).max(100),
      draft: z.boolean(),
      version: z.int32().positive().describe('In a PATCH: the version that the changes were made to'),
      createdAt: z.union([z.iso.datetime({ offset: true }), z.iso.date()], {
        error: 'must be an ISO 8601 time',
      }),
      author: z.string(),
    })
    .partial();
}

async function listArticles(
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
