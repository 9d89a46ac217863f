import { OFF_THREAD } from '#server/platform/database/driver.ts';
import { type Db, keepStored, overwrite, pluck } from '#server/platform/db.ts';
import { derivedId } from '#server/platform/ids.ts';
import { finishInSlices, inBatches, inSlices } from '#server/platform/pacing.ts';
import type { SavedArticle } from '#server/platform/portal.ts';
import { type Reader, THE_PORTAL } from '#server/platform/reader.ts';
import { isDoubtful } from '#shared/indicators/reading.ts';
import {
  articleContains,
  articlesIn,
  readableArticles,
  readableHeads,
  readableWithTrash,
} from '../articles/index.ts';
import { type ActorNames, nameKey } from './actor-names.ts';
import { type Found, mentionsInArticle, subjectOf } from './find-mentions.ts';

const ROWS_AT_ONCE = 1000;

export interface MentioningArticle extends SavedArticle {
  /** The keys of the mentions that it was found by. */
  keys: string[];
}

export function mentionKey({ type, value }: Found): string {
  if (type === 'actor') return `actor ${nameKey(value)}`;
  // PostgreSQL can't index a long text.
  return `${type} ${type === 'url' ? derivedId(value) : value}`;
}

/** Those with the most of the mentions first, then the newest. */
export async function articlesMentioning(
  db: Db,
  reader: Reader,
  mentions: Found[],
  limit: number,
): Promise<MentioningArticle[]> {
  if (mentions.length === 0) return [];
  const keys = mentions.map(mentionKey);
  const ranked = await readableHeads(db, reader)
    .innerJoin('mentions', 'articleSeq', 'seq')
    .where('key', 'in', keys)
    .groupBy(['seq', 'createdAt'])
    .select('seq')
    .orderBy((row) => row.fn.countAll(), 'desc')
    .orderBy('createdAt', 'desc')
    .limit(limit)
    .execute();
  const seqs = ranked.map(({ seq }) => seq);
  if (seqs.length === 0) return [];

  const shared = await db
    .selectFrom('mentions')
    .selectAll()
    .where('key', 'in', keys)
    .where('articleSeq', 'in', seqs)
    .execute();
  const articles = await articlesIn(readableArticles(db, reader).where('seq', 'in', seqs));
  return articles
    .sort((a, b) => seqs.indexOf(a.seq) - seqs.indexOf(b.seq))
    .map((saved) => ({
      ...saved,
      keys: shared.filter(({ articleSeq }) => articleSeq === saved.seq).map(({ key }) => key),
    }));
}

/** Reads the article for its mentions, and stores them with the version of the names that it was read with. */
export async function scanArticle(
  trx: Db,
  { seq: articleSeq, collection, article }: SavedArticle,
  names: ActorNames & { version: string },
): Promise<void> {
  const mentions = await finishInSlices(mentionsInArticle(collection, article, names));
  await trx.deleteFrom('mentions').where('articleSeq', '=', articleSeq).execute();
  const certain = mentions.filter((found) => !isDoubtful(found));
  for await (const some of inBatches(certain, ROWS_AT_ONCE)) {
    const rows = some.map((found) => ({ articleSeq, key: mentionKey(found) }));
    await trx.insertInto('mentions').values(rows).onConflict(keepStored).execute();
  }
  const scan = { namesVersion: names.version, actorName: subjectOf(collection, article) };
  await trx
    .insertInto('mention_scans')
    .values({ articleSeq, ...scan })
    .onConflict(overwrite(['articleSeq'], scan))
    .execute();
}

/** The actors that our own profiles are about. */
export async function ownActorNames(db: Db, reader: Reader): Promise<string[]> {
  const rows = await readableArticles(db, reader)
    .innerJoin('mention_scans', 'articleSeq', 'seq')
    .where('collection', '=', 'threatActorArticles')
    .select('actorName')
    .distinct()
    .execute();
  return rows.flatMap(({ actorName }) => actorName ?? []);
}

/** A few of the articles that were last read with other names. */
export function staleArticles(db: Db, namesVersion: string, limit: number): Promise<number[]> {
  // Unlike `!=`, this uses the index.
  const stale = db
    .selectFrom('mention_scans')
    .where((scan) => scan('namesVersion', '<', namesVersion).or('namesVersion', '>', namesVersion));
  return pluck(stale.select('articleSeq').limit(limit));
}

export function articlesScannedWith(db: Db, namesVersion: string): Promise<number[]> {
  const scans = db.selectFrom('mention_scans').where('namesVersion', '=', namesVersion);
  return pluck(scans.select('articleSeq').withPlugin(OFF_THREAD));
}

/** The articles whose search text holds any of the folded needles. */
export async function articlesContaining(db: Db, needles: string[]): Promise<Set<number>> {
  const found = new Set<number>();
  for await (const needle of inSlices(needles)) {
    const holding = readableWithTrash(db, THE_PORTAL).where(articleContains(db, needle));
    for (const seq of await pluck(holding.select('seq').withPlugin(OFF_THREAD))) found.add(seq);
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
