import type { Db } from '#server/platform/database/engine.ts';
import { fromJson } from '#server/platform/database/rows.ts';
import { derivedId } from '#server/platform/ids.ts';
import type { SavedArticle } from '#server/platform/portal.ts';
import type { Article } from '#shared/api/articles.ts';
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
