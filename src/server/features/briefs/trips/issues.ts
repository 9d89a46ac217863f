import { audit } from '#server/platform/audit.ts';
import { countRows, type Db, exclusively, fromJson, type Rows, toJson } from '#server/platform/db.ts';
import { quoted } from '#server/platform/edits/describe.ts';
import type { Reader } from '#server/platform/reader.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { Page } from '#shared/api/replies.ts';
import type {
  CurrentTripBrief,
  TripArticle,
  TripBrief,
  TripIssue,
  TripIssueHead,
  TripIssueRequest,
} from '#shared/api/trip-briefs.ts';
import { DEFAULT_TLP, markingsWithin, stricterOf } from '#shared/tlp.ts';
import { articlesIn, findArticle, readableArticles } from '../../articles/index.ts';
import { maySeeWatchlist } from '../../watchlist/index.ts';
import { changesBetween, fingerprintOf } from './changes.ts';
import { forTraveller, prepareTripBrief } from './prepare.ts';

const LOCK = 'trip briefs';
const HEAD = [
  'id',
  'tripId',
  'number',
  'name',
  'issuedAt',
  'issuedBy',
  'approvedBy',
  'conditions',
  'tlp',
] as const;

type Frozen = Omit<TripBrief, 'articles'> & { articleCount: number };

/** An issued brief is as confidential as the watchlist, and as its own marking. */
function readableIssues(db: Db, reader: Reader): Rows<'trip_briefs'> {
  const issues = db.selectFrom('trip_briefs').where('tlp', 'in', markingsWithin(reader.ceiling));
  return maySeeWatchlist(reader) ? issues : issues.where(({ lit }) => lit(false));
}

/** The newest first. */
export async function listIssues(
  db: Db,
  reader: Reader,
  { tripId, limit, offset }: { tripId?: string; limit: number; offset: number },
): Promise<Page<TripIssueHead>> {
  const issues = readableIssues(db, reader).where((row) => row.and({ tripId }));
  const newest = issues.select(HEAD).orderBy('issuedAt', 'desc').orderBy('number', 'desc').orderBy('id');
  return { items: await newest.limit(limit).offset(offset).execute(), total: await countRows(issues) };
}

function lastIssueOf(db: Db, reader: Reader, tripId: string): Promise<TripIssueHead | undefined> {
  const issues = readableIssues(db, reader).where('tripId', '=', tripId);
  return issues.select(HEAD).orderBy('number', 'desc').limit(1).executeTakeFirst();
}

function findHead(db: Db, reader: Reader, id: string): Promise<TripIssueHead | undefined> {
  return readableIssues(db, reader).where('id', '=', id).select(HEAD).executeTakeFirst();
}

function noSuchIssue(): never {
  throw new Refusal('not-found', 'There is no such issued brief.');
}

/** As it was issued, less the articles that have been restricted or deleted since, and marked as strictly as the rest are now. */
async function thaw(
  db: Db,
  reader: Reader,
  id: string,
): Promise<Pick<TripIssue, 'brief' | 'withheldArticles'>> {
  const row = await readableIssues(db, reader).where('id', '=', id).select('data').executeTakeFirst();
  const { articleCount, ...brief } = fromJson<Frozen>((row ?? noSuchIssue()).data);

  const taken = db.selectFrom('trip_brief_articles').where('briefId', '=', id);
  const open = await articlesIn(
    readableArticles(db, forTraveller(reader)).where('seq', 'in', taken.select('articleSeq')),
  );
  const markings = new Map(open.map(({ seq, article }) => [seq, article.tlp ?? DEFAULT_TLP]));
  const rows = await taken.select(['articleSeq', 'frozen']).orderBy('position').execute();
  const articles = rows.flatMap(({ articleSeq, frozen }) => {
    const [article, marking] = [fromJson<TripArticle>(frozen), markings.get(articleSeq)];
    return marking ? [{ ...article, tlp: stricterOf(article.tlp, marking) }] : [];
  });
  return {
    brief: { ...brief, articles, tlp: articles.map(({ tlp }) => tlp).reduce(stricterOf, brief.tlp) },
    withheldArticles: articleCount - articles.length,
  };
}

export async function readIssue(db: Db, reader: Reader, id: string): Promise<TripIssue> {
  const head = (await findHead(db, reader, id)) ?? noSuchIssue();
  const frozen = await thaw(db, reader, id);
  const last = await lastIssueOf(db, reader, head.tripId);
  const now = await prepareTripBrief(db, reader, head.tripId);
  return {
    ...head,
    ...frozen,
    replacedBy: last && last.id !== id ? { id: last.id, number: last.number } : null,
    changesSince: now ? changesBetween(frozen.brief, now) : null,
  };
}

async function requireBrief(db: Db, reader: Reader, tripId: string): Promise<TripBrief> {
  const brief = await prepareTripBrief(db, reader, tripId);
  if (!brief) throw new Refusal('not-found', 'There is no such trip.');
  return brief;
}

/** Covers the last issue too, so that of two people who issue at once, the second is told of the first. */
function seenOf(brief: TripBrief, last: TripIssueHead | undefined): string {
  return `${last?.number ?? 0}-${fingerprintOf(brief)}`;
}

export async function readCurrentBrief(db: Db, reader: Reader, tripId: string): Promise<CurrentTripBrief> {
  const brief = await requireBrief(db, reader, tripId);
  const last = await lastIssueOf(db, reader, tripId);
  const lastIssue = last && {
    ...last,
    changesSince: changesBetween((await thaw(db, reader, last.id)).brief, brief),
  };
  return { ...brief, seen: seenOf(brief, last), lastIssue: lastIssue ?? null };
}

/** A repeat with the same `id` answers the first one's issue. */
export async function issueBrief(
  db: Db,
  issuer: Reader & { email: string },
  { id, tripId, seen, ...approval }: TripIssueRequest & { id: string; tripId: string },
): Promise<{ issue: TripIssueHead; isNew: boolean }> {
  const whole = await requireBrief(db, issuer, tripId);
  return exclusively(db, LOCK, async (trx) => {
    const earlier = await findHead(trx, issuer, id);
    if (earlier) return { issue: earlier, isNew: false };
    const last = await lastIssueOf(trx, issuer, tripId);
    if (seen !== undefined && seen !== seenOf(whole, last)) {
      const message = 'The brief has changed, or been issued, since you opened it. Nothing was issued.';
      throw new Refusal('conflict', `${message} Read it again first.`);
    }

    const { articles, ...brief } = whole;
    const { traveller, legs } = brief.trip;
    const issue: TripIssueHead = {
      id,
      tripId,
      number: (last?.number ?? 0) + 1,
      name: `${traveller}: ${legs.map(({ place }) => place).join(', ')}`,
      issuedAt: brief.preparedAt,
      issuedBy: issuer.email,
      ...approval,
      tlp: brief.tlp,
    };
    const frozen: Frozen = { ...brief, articleCount: articles.length };
    await trx
      .insertInto('trip_briefs')
      .values({ ...issue, data: toJson(frozen) })
      .execute();
    for (const [position, article] of articles.entries()) {
      const saved = await findArticle(trx, issuer, article.collection, article.id);
      if (!saved) continue;
      const row = { briefId: id, position, articleSeq: saved.seq, frozen: toJson(article) };
      await trx.insertInto('trip_brief_articles').values(row).execute();
    }
    await auditIssue(trx, 'Issued a trip brief', issue);
    return { issue, isNew: true };
  });
}

export function deleteIssue(db: Db, reader: Reader, id: string): Promise<void> {
  return exclusively(db, LOCK, async (trx) => {
    await auditIssue(trx, 'Deleted an issued trip brief', (await findHead(trx, reader, id)) ?? noSuchIssue());
    await trx.deleteFrom('trip_briefs').where('id', '=', id).execute();
  });
}

function auditIssue(trx: Db, action: string, { name, number, approvedBy }: TripIssueHead): Promise<void> {
  const target = `${quoted(name)}; issue ${number}; approved by ${quoted(approvedBy)}`;
  return audit(trx, { area: 'watch', action, target });
}
