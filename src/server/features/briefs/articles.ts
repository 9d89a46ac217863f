import type { Expression, ExpressionBuilder, SqlBool } from 'kysely';
import { arrivalsWithin, closedUntil, recordArrivals } from '#server/platform/arrivals.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { fromJson } from '#server/platform/database/rows.ts';
import type { Tables } from '#server/platform/database/tables/tables.ts';
import { inBatches } from '#server/platform/pacing.ts';
import type { SavedArticle } from '#server/platform/portal.ts';
import { DAY, timestamp } from '#server/platform/time.ts';
import type { Article } from '#shared/api/articles.ts';
import type { BriefLine } from '#shared/api/briefs.ts';
import { viewAddress } from '#shared/articles/addresses.ts';
import { ARTICLE_KINDS, type ArticleCollection } from '#shared/articles/kinds.ts';
import { textAt } from '#shared/fields.ts';
import { cut } from '#shared/text.ts';
import { DEFAULT_TLP } from '#shared/tlp.ts';
import type { Period } from './period.ts';

function isOf(seq: number): (where: ExpressionBuilder<Tables, 'arrivals'>) => Expression<SqlBool> {
  return (where) => where('itemSeq', 'is', null).and('key', '=', String(seq));
}

/** An article is news when it is first published, however long it was a draft. */
export async function noteArticleArrival(trx: Db, { seq, article }: SavedArticle): Promise<void> {
  if (article.draft) {
    // Taken back before any mail went out, it is still news when it is published for good.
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
  // Only a batch brings its own time of saving. An article in one may come some days late, but an archive is not news.
  const kind = article.updatedAt < timestamp(-7 * DAY) ? 'history' : 'arrived';
  await recordArrivals(trx, 'articles', [{ key: String(seq), itemSeq: null, kind, weight: 1 }]);
}

/** Keeps a published article out of every brief. */
export async function markArticleAsHistory(trx: Db, seq: number): Promise<void> {
  await trx.updateTable('arrivals').set({ kind: 'history' }).where(isOf(seq)).execute();
}

/** The newest first. One that has been taken back is left out. */
export async function articleLines(db: Db, period: Period): Promise<BriefLine[]> {
  const live = db.selectFrom('articles').where('draft', '=', 0).where('deletedAt', 'is', null);
  const arrivals = await arrivalsWithin(db, 'articles', period).select('key').execute();
  const dated = period.orDated
    ? await live
        .select('seq')
        .where('createdAt', '>=', period.from)
        .where('createdAt', '<', period.to)
        .execute()
    : [];
  const everySeq = new Set([...arrivals.map(({ key }) => Number(key)), ...dated.map(({ seq }) => seq)]);

  const found: { seq: number; createdAt: string; line: BriefLine }[] = [];
  for await (const seqs of inBatches([...everySeq], 50)) {
    const rows = await live
      .select(['seq', 'collection', 'createdAt', 'data'])
      .where('seq', 'in', seqs)
      .execute();
    for (const { seq, collection, createdAt, data } of rows)
      found.push({ seq, createdAt, line: lineOf(collection, fromJson<Article>(data)) });
  }
  return found
    .sort((one, other) => other.createdAt.localeCompare(one.createdAt) || other.seq - one.seq)
    .map(({ line }) => line);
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
