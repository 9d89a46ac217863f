import { setImmediate } from 'node:timers/promises';
import type { Db } from '#server/platform/database/engine.ts';
import { engineOf } from '#server/platform/database/engine-of.ts';
import { fromJson } from '#server/platform/database/rows.ts';
import { derivedId } from '#server/platform/ids.ts';
import { inBatches } from '#server/platform/pacing.ts';
import type { SavedArticle } from '#server/platform/portal.ts';
import type { Article } from '#shared/api/articles.ts';
import type { ArticleCollection } from '#shared/articles/kinds.ts';
import { isDoubtful } from '#shared/indicators/reading.ts';
import type { Tlp } from '#shared/tlp.ts';
import { withinCeiling } from '../articles/index.ts';
import { nameKey } from './actor-names.ts';
import type { Found } from './find-mentions.ts';

export interface MentioningArticle extends SavedArticle {
  /** The keys of the mentions that it was found by. */
  keys: string[];
}

export function mentionKey({ type, value }: Found): string {
  if (type === 'actor') return `actor ${nameKey(value)}`;
  // PostgreSQL can't index a long text.
  return `${type} ${type === 'url' ? derivedId(value) : value}`;
}

/** Live articles, drafts included: those with the most of the mentions first, then the newest. */
export async function articlesMentioning(
  db: Db,
  mentions: Found[],
  limit: number,
  ceiling: Tlp,
): Promise<MentioningArticle[]> {
  if (mentions.length === 0) return [];
  const matching = db.selectFrom('mentions').where('key', 'in', mentions.map(mentionKey));
  const ranked = await matching
    .innerJoin('articles', 'seq', 'articleSeq')
    .where('deletedAt', 'is', null)
    .where(withinCeiling(ceiling))
    .groupBy(['seq', 'createdAt'])
    .select('seq')
    .orderBy((row) => row.fn.countAll(), 'desc')
    .orderBy('createdAt', 'desc')
    .limit(limit)
    .execute();
  const seqs = ranked.map(({ seq }) => seq);
  if (seqs.length === 0) return [];

  const shared = await matching.where('articleSeq', 'in', seqs).selectAll().execute();
  const rows = await db
    .selectFrom('articles')
    .select(['seq', 'collection', 'data'])
    .where('seq', 'in', seqs)
    .execute();
  return rows
    .sort((a, b) => seqs.indexOf(a.seq) - seqs.indexOf(b.seq))
    .map(({ seq, collection, data }) => ({
      seq,
      collection,
      article: fromJson<Article>(data),
      keys: shared.filter(({ articleSeq }) => articleSeq === seq).map(({ key }) => key),
    }));
}

const ROWS_AT_ONCE = 1000;

/** One reading of an article. */
export interface Scan {
  namesVersion: string;
  actorName: string | null;
  mentions: Found[];
}

export async function storeScan(trx: Db, articleSeq: number, { mentions, ...scan }: Scan): Promise<void> {
  await trx.deleteFrom('mentions').where('articleSeq', '=', articleSeq).execute();
  const certain = mentions.filter((found) => !isDoubtful(found));
  for await (const keys of inBatches([...new Set(certain.map(mentionKey))], ROWS_AT_ONCE)) {
    await trx
      .insertInto('mentions')
      .values(keys.map((key) => ({ articleSeq, key })))
      .execute();
  }
  await trx
    .insertInto('mention_scans')
    .values({ articleSeq, ...scan })
    .onConflict((conflict) => conflict.column('articleSeq').doUpdateSet(scan))
    .execute();
}

/** Whose names these are: nothing that they may not read counts. */
export interface Audience {
  ceiling: Tlp;
  publishedOnly?: boolean;
}

export async function ownActorNames(db: Db, { ceiling, publishedOnly }: Audience): Promise<string[]> {
  const rows = await db
    .selectFrom('articles')
    .innerJoin('mention_scans', 'articleSeq', 'seq')
    .where('collection', '=', 'threatActorArticles')
    .where('deletedAt', 'is', null)
    .where(withinCeiling(ceiling))
    .where('draft', 'in', publishedOnly ? [0] : [0, 1])
    .select('actorName')
    .distinct()
    .execute();
  return rows.flatMap(({ actorName }) => actorName ?? []);
}

/** The live articles that were last read with other names, or never. */
export async function staleArticles(
  db: Db,
  collection: ArticleCollection,
  namesVersion: string,
): Promise<string[]> {
  const rows = await db
    .selectFrom('articles')
    .leftJoin('mention_scans', 'articleSeq', 'seq')
    .where('collection', '=', collection)
    .where('deletedAt', 'is', null)
    .where((row) => row.or([row('namesVersion', 'is', null), row('namesVersion', '!=', namesVersion)]))
    .select('id')
    .execute();
  return rows.map(({ id }) => id);
}

export async function articlesScannedWith(db: Db, namesVersion: string): Promise<number[]> {
  const rows = await db
    .selectFrom('mention_scans')
    .select('articleSeq')
    .where('namesVersion', '=', namesVersion)
    .execute();
  return rows.map(({ articleSeq }) => articleSeq);
}

/** The articles whose search text holds any of the folded needles. */
export async function articlesContaining(db: Db, needles: string[]): Promise<Set<number>> {
  const found = new Set<number>();
  for (const needle of needles) {
    const rows = await db
      .selectFrom('mention_scans')
      .select('articleSeq')
      .where('articleSeq', 'in', engineOf(db).rowsContaining('article_search', needle))
      .execute();
    for (const { articleSeq } of rows) found.add(articleSeq);
    await setImmediate();
  }
  return found;
}

/** Changes which names the articles count as having been read with. */
export async function relabelScans(
  db: Db,
  articleSeqs: number[],
  { from, to }: { from: string; to: string },
): Promise<void> {
  for await (const seqs of inBatches(articleSeqs, ROWS_AT_ONCE)) {
    await db
      .updateTable('mention_scans')
      .set({ namesVersion: to })
      .where('articleSeq', 'in', seqs)
      .where('namesVersion', '=', from)
      .execute();
  }
}
