import { isDeepStrictEqual } from 'node:util';
import { audit } from '#server/platform/audit.ts';
import { countRows, type Db, fromJson } from '#server/platform/db.ts';
import type { Range } from '#server/platform/documents/pages.ts';
import type { Reader } from '#server/platform/reader.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { DAY, timestamp } from '#server/platform/time.ts';
import type { BriefIssue, IssueSummary } from '#shared/api/brief-issues.ts';
import type { Page } from '#shared/api/replies.ts';
import { asPrinted, issueOf, problemsOf } from '#shared/brief-draft.ts';
import { issueName } from '#shared/issue-layout.ts';
import { combineTexts } from '#shared/text.ts';
import { stricterOf } from '#shared/tlp.ts';
import { type Analyst, readDraft } from './draft.ts';
import { FOR_ISSUES } from './facts.ts';
import { emptyIssue, type FrozenIssue, storeIssue } from './frozen.ts';
import { issuesIn, readableIssues, requireIssue } from './readable.ts';
import { changeDraft, clearTextsOf, DRAFT, isOwnWork, type StoredDraft } from './store.ts';

/** How long a line that is not in the draft is remembered. */
const KEPT_FOR = 35 * DAY;

/** What people added or commented on but left out waits for the next issue. The title and the marking stay. */
function startNext(draft: StoredDraft, { sections, issuedAt }: BriefIssue): void {
  const issued = new Set(sections.flatMap(({ lines }) => lines.map(({ id }) => id)));
  for (const line of draft.lines) {
    if (issued.has(line.id) || (line.state === 'out' && !isOwnWork(draft, line)))
      Object.assign(line, { state: 'past', at: issuedAt });
    else if (line.state === 'in') Object.assign(line, { state: 'out', at: issuedAt });
  }
  const old = draft.lines.filter(({ at }) => at < timestamp(-KEPT_FOR));
  for (const { id } of old) clearTextsOf(draft, id);
  draft.lines = draft.lines.filter((line) => !old.includes(line));
  Object.assign(draft.texts, { judgements: '', since: '' });
  draft.hasSuggestions = false;
  delete draft.suggestedAt;
}

/** Freezes the draft, but only if it is still what the analyst has `seen`. A repeat with the same `id` issues nothing. */
export async function issueDraft(
  db: Db,
  analyst: Analyst,
  id: string,
  seen: BriefIssue,
): Promise<BriefIssue> {
  const { result } = await changeDraft(db, async (trx, stored) => {
    const [earlier] = await issuesIn(trx, readableIssues(trx, FOR_ISSUES).where('id', '=', id));
    if (earlier) return earlier;

    const draft = await readDraft(trx, analyst);
    const issue = issueOf(draft, draft.texts);
    if (seen.number < issue.number)
      throw new Refusal('conflict', `${issueName(seen)} has been issued already.`);
    if (!isDeepStrictEqual(asPrinted(seen), asPrinted(issue)))
      throw new Refusal(
        'conflict',
        'The draft has changed since you looked, so nothing was issued. Check it again.',
      );
    const problems = problemsOf(draft, draft.texts);
    if (problems.length > 0) throw new Refusal('invalid', problems.join(' '));

    await storeIssue(trx, { id, issuerId: analyst.id }, issue, stored.lines);
    await audit(trx, {
      area: DRAFT.area,
      action: 'Issued a brief',
      target: `${issueName(issue)}; TLP:${issue.tlp}`,
    });
    startNext(stored, issue);
    return issue;
  });
  return result;
}

function mayWithdraw({ id, role }: Reader, issuerId: string): boolean {
  return role === 'admin' || (role === 'user' && id === issuerId);
}

/** Its judgements and lines return to the draft, to be corrected and issued under a new number. */
export async function withdrawIssue(db: Db, reader: Reader, number: number): Promise<void> {
  await changeDraft(db, async (trx, draft) => {
    const issue = await requireIssue(trx, reader, number);
    const { issuerId } = await readableIssues(trx, reader)
      .select('issuerId')
      .where('number', '=', number)
      .executeTakeFirstOrThrow();
    if (!mayWithdraw(reader, issuerId))
      throw new Refusal('forbidden', 'Only its issuer or an admin may withdraw a brief.');
    await emptyIssue(trx, number);
    await audit(trx, { area: DRAFT.area, action: 'Withdrew a brief', target: issueName(issue) });

    const issued = new Set(issue.sections.flatMap(({ lines }) => lines.map(({ id }) => id)));
    for (const line of draft.lines)
      if (issued.has(line.id) && line.state === 'past')
        Object.assign(line, { state: 'in', at: timestamp(), isPlaced: true });
    draft.texts.judgements = combineTexts(issue.judgements.join('\n'), draft.texts.judgements);
    // The judgements were written under the issue's marking, which the draft may since have left.
    draft.texts.tlp = stricterOf(draft.texts.tlp, issue.tlp);
    draft.hasSuggestions = true;
  });
}

/** The newest first. */
export async function listIssues(
  db: Db,
  reader: Reader,
  { limit, offset }: Range,
): Promise<Page<IssueSummary>> {
  const issues = readableIssues(db, reader);
  const rows = await issues
    .select(['issuerId', 'data'])
    .$narrowType<{ data: string }>()
    .orderBy('number', 'desc')
    .limit(limit)
    .offset(offset)
    .execute();
  const items = rows.map(({ issuerId, data }) => {
    const issue = fromJson<FrozenIssue>(data);
    return { ...issue, lead: issue.judgements[0] ?? '', mayWithdraw: mayWithdraw(reader, issuerId) };
  });
  return { items, total: await countRows(issues) };
}
