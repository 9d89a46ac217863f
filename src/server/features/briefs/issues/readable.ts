import { type Db, fromJson, pluck, type Rows } from '#server/platform/db.ts';
import type { Reader } from '#server/platform/reader.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { BriefIssue } from '#shared/api/brief-issues.ts';
import { markingsWithin } from '#shared/tlp.ts';
import { type FrozenIssue, thaw } from './frozen.ts';

/** Every query on issues starts here. Only the marking decides who reads one, and nobody reads one that is withdrawn. */
export function readableIssues(db: Db, { ceiling }: Reader): Rows<'brief_issues'> {
  return db
    .selectFrom('brief_issues')
    .where('brief_issues.data', 'is not', null)
    .where('brief_issues.tlp', 'in', markingsWithin(ceiling));
}

/** Runs the query, and gives its issues. */
export async function issuesIn(db: Db, rows: Rows<'brief_issues'>): Promise<BriefIssue[]> {
  const issues: BriefIssue[] = [];
  for (const { data } of await rows.select('brief_issues.data').execute())
    if (data) issues.push(await thaw(db, fromJson<FrozenIssue>(data)));
  return issues;
}

/** Undefined both when there is none and when the reader may not see it. */
export async function findIssue(db: Db, reader: Reader, number: number): Promise<BriefIssue | undefined> {
  return (await issuesIn(db, readableIssues(db, reader).where('number', '=', number)))[0];
}

export async function requireIssue(db: Db, reader: Reader, number: number): Promise<BriefIssue> {
  const issue = await findIssue(db, reader, number);
  if (!issue) throw new Refusal('not-found', `There is no issue ${number} for you to read.`);
  return issue;
}

export async function nextIssueNumber(db: Db): Promise<number> {
  const [last = 0] = await pluck(
    db.selectFrom('brief_issues').select('number').orderBy('number', 'desc').limit(1),
  );
  return last + 1;
}
