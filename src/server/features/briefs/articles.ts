import type { Expression, ExpressionBuilder, SqlBool } from 'kysely';
import { arrivalsWithin, closedUntil, recordArrivals } from '#server/platform/arrivals.ts';
import { countRows, type Db, type Tables } from '#server/platform/db.ts';
import { inBatches } from '#server/platform/pacing.ts';
import type { SavedArticle } from '#server/platform/portal.ts';
import { type Reader, withoutCeiling } from '#server/platform/reader.ts';
import { DAY, timestamp } from '#server/platform/time.ts';
import type { Article } from '#shared/api/articles.ts';
import type { BriefLine } from '#shared/api/briefs.ts';
import { viewAddress } from '#shared/articles/addresses.ts';
import { ARTICLE_KINDS, type ArticleCollection } from '#shared/articles/kinds.ts';
import { textAt } from '#shared/fields.ts';
import { cut } from '#shared/text.ts';
import { DEFAULT_TLP } from '#shared/tlp.ts';
import { articlesIn, readableArticles, readableHeads } from '../articles/index.ts';
import type { Listed, Period } from './period.ts';

function isOf(seq: number): (where: ExpressionBuilder<Tables, 'arrivals'>) => Expression<SqlBool> {
  return (where) => where('itemSeq', 'is', null).and('key', '=', String(seq));
}

/** An article is news when it is first published, however long it was a draft. */
export async function noteArticleArrival(trx: Db, { seq, article }: SavedArticle): Promise<void> {
  if (article.draft) {
    // If no brief has covered it yet, it should count as news when it is published again.
    await trx
      .deleteFrom('arrivals')
      .where(isOf(seq))
      .where('kind', '=', 'arrived')
      .where('at', '>=', await closedUntil.read(trx))
      .where('at', '>=', timestamp(-DAY))
      .execute();
    return;
  }
  const earlier = trx.selectFrom('arrivals').where(isOf(seq));
  if (await earlier.select('key').executeTakeFirst()) return;
  // Imported articles keep their own dates. One that is a few days old is still news, but an archive is not.
  const kind = article.updatedAt < timestamp(-7 * DAY) ? 'history' : 'arrived';
  await recordArrivals(trx, 'articles', [{ key: String(seq), itemSeq: null, kind, weight: 1 }]);
}

/** Keeps a published article out of every brief. */
export async function markArticleAsHistory(trx: Db, seq: number): Promise<void> {
  await trx.updateTable('arrivals').set({ kind: 'history' }).where(isOf(seq)).execute();
}

/** The newest first. One that is a draft again, or deleted, is left out. */
export async function articleLines(db: Db, viewer: Reader, period: Period): Promise<Listed> {
  const reader = { ...viewer, publishedOnly: true };
  const counted = readableHeads(db, withoutCeiling(reader));
  const arrivals = await arrivalsWithin(db, 'articles', period).select('key').execute();
  const dated = counted
    .select('seq')
    .where('createdAt', '>=', period.from)
    .where('createdAt', '<', period.to);
  const everySeq = new Set([
    ...arrivals.map(({ key }) => Number(key)),
    ...(period.orDated ? await dated.execute() : []).map(({ seq }) => seq),
  ]);

  let total = 0;
  const found: { seq: number; createdAt: string; line: BriefLine }[] = [];
  for await (const seqs of inBatches([...everySeq], 50)) {
    total += await countRows(counted.where('seq', 'in', seqs));
    for (const { seq, collection, article } of await articlesIn(
      readableArticles(db, reader).where('seq', 'in', seqs),
    ))
      found.push({ seq, createdAt: article.createdAt, line: lineOf(collection, article) });
  }
  found.sort((one, other) => other.createdAt.localeCompare(one.createdAt) || other.seq - one.seq);
  return { lines: found.map(({ line }) => line), total, withheld: Math.max(total - found.length, 0) };
}

function lineOf(collection: ArticleCollection, article: Article): BriefLine {
  const kind = ARTICLE_KINDS[collection];
  return {
    id: `${collection}/${article.id}`,
    title: cut(textAt(article, 'title').trim(), 300) || 'Untitled',
    detail: [kind.label, ...article.tags].join(' · '),
    tlp: article.tlp ?? DEFAULT_TLP,
    address: viewAddress(kind, article.id, article.subSection),
  };
}
