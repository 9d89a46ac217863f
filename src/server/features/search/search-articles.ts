import { type Expression, type SqlBool, sql } from 'kysely';
import type { Db } from '#server/platform/database/engine.ts';
import { engineOf } from '#server/platform/database/engine-of.ts';
import { containing } from '#server/platform/database/like-pattern.ts';
import { countRows, fromJson } from '#server/platform/database/rows.ts';
import type { Article, SearchHit } from '#shared/api/articles.ts';
import type { Page } from '#shared/api/replies.ts';
import type { ArticleCollection } from '#shared/articles/kinds.ts';
import { textAt } from '#shared/fields.ts';
import { refang } from '#shared/indicators/defang.ts';
import { fold } from '#shared/text.ts';
import { DEFAULT_TLP, type Tlp } from '#shared/tlp.ts';
import { withinCeiling } from '../articles/index.ts';
import { knownActors, mentionKey, namesOfActor } from '../knowledge/index.ts';
import { passageIn } from './passage.ts';

/** Who is asking, and for which page. */
export interface Scope {
  ceiling: Tlp;
  publishedOnly?: boolean;
  source?: ArticleCollection;
  limit: number;
  offset?: number;
}

type Condition = Expression<SqlBool>;

/** The specified "contains". An exact title, CVE id or actor comes first, then title matches, then the rest, newest first. */
export async function searchArticles(db: Db, query: string, scope: Scope): Promise<Page<SearchHit>> {
  const needles = needlesOf(query);
  if (needles.length === 0) return { items: [], total: 0 };

  const [actor] = namesOfActor(query, await knownActors(db, scope));
  const exact = [
    mentionKey({ type: 'cve', value: query.trim().toUpperCase() }),
    ...(actor ? [mentionKey({ type: 'actor', value: actor })] : []),
  ];
  const inTitle = sql`(${sql.join(
    needles.map((needle) => containing('title', needle)),
    sql` or `,
  )})`;
  const rank = sql`case when title in (${sql.join(needles)}) then 4 else 0 end
    + case when ${mentioning(exact)} then 2 else 0 end
    + case when ${inTitle} then 1 else 0 end`;
  return findHits(db, { where: [containingAny(db, needles)], rank, highlight: needles }, scope);
}

export function containingAny(db: Db, needles: string[]): Condition {
  const rows = needles.map((needle) => sql`seq in ${engineOf(db).rowsContaining('article_search', needle)}`);
  return sql<SqlBool>`(${sql.join(rows, sql` or `)})`;
}

export function mentioning(keys: string[]): Condition {
  return sql<SqlBool>`seq in (select "articleSeq" from mentions where key in (${sql.join(keys)}))`;
}

/** Chooses and orders on the narrow table, and reads only the page's documents. */
export async function findHits(
  db: Db,
  { where, rank, highlight }: { where: Condition[]; rank?: Expression<unknown>; highlight: string[] },
  { ceiling, publishedOnly, source, limit, offset = 0 }: Scope,
): Promise<Page<SearchHit>> {
  let matches = db.selectFrom('article_heads').where((row) => row.and([...where, withinCeiling(ceiling)]));
  if (publishedOnly) matches = matches.where('draft', '=', 0);
  if (source) matches = matches.where('collection', '=', source);

  const page = await (rank ? matches.orderBy(rank, 'desc') : matches)
    .select(['seq', sql<number>`count(*) over ()`.as('total')])
    .orderBy('createdAt', 'desc')
    .orderBy('seq', 'desc')
    .limit(limit)
    .offset(offset)
    .execute();
  if (!page[0]) return { items: [], total: offset > 0 || limit === 0 ? await countRows(matches) : 0 };

  const seqs = page.map(({ seq }) => seq);
  const rows = await db
    .selectFrom('articles')
    .select(['seq', 'collection', 'data'])
    .where('seq', 'in', seqs)
    .where(withinCeiling(ceiling))
    .execute();
  const items = rows
    .sort((one, other) => seqs.indexOf(one.seq) - seqs.indexOf(other.seq))
    .map(({ collection, data }) => toHit(collection, fromJson<Article>(data), highlight));
  return { items, total: page[0].total };
}

function toHit(source: ArticleCollection, article: Article, highlight: string[]): SearchHit {
  const text = (field: string): string | undefined => textAt(article, field) || undefined;
  return {
    id: article.id,
    source,
    draft: article.draft,
    tlp: article.tlp ?? DEFAULT_TLP,
    createdAt: article.createdAt,
    title: article.title,
    name: text('name'),
    context: text('context'),
    overview: text('overview'),
    // A geo article has none of the specified preview fields, so its summary stands in for the last.
    description: text('executiveSummary') ?? text('description'),
    passage: passageIn(source, article, highlight),
  };
}

/** The query as typed and with its indicators refanged, both folded. The index holds each text in both ways too. */
export function needlesOf(query: string): string[] {
  return [...new Set([fold(query).trim(), fold(refang(query)).trim()])].filter(Boolean);
}
