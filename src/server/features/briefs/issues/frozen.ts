import { type Db, fromJson, toJson } from '#server/platform/db.ts';
import type { BriefIssue, IssueLine, IssueSection } from '#shared/api/brief-issues.ts';
import { findArticle, readableArticles } from '../../articles/index.ts';
import { FOR_ISSUES } from './facts.ts';
import type { StoredLine } from './store.ts';

/*
 * How an issue is stored. An article's line is in a row of its own, which is deleted with the article,
 * and the issue holds only that line's id.
 */

export interface FrozenIssue extends Omit<BriefIssue, 'sections'> {
  sections: (Omit<IssueSection, 'lines'> & { lines: (IssueLine | string)[] })[];
}

/** `sources` are the draft's lines, which know what each is about. */
export async function storeIssue(
  trx: Db,
  head: { id: string; issuerId: string },
  issue: BriefIssue,
  sources: StoredLine[],
): Promise<void> {
  const { number, tlp } = issue;
  const subjects = new Map(sources.map(({ id, subject }) => [id, subject]));
  const sections = issue.sections.map((section) => ({
    ...section,
    lines: section.lines.map((line) => (subjects.get(line.id)?.kind === 'article' ? line.id : line)),
  }));
  const data = toJson({ ...issue, sections } satisfies FrozenIssue);
  await trx
    .insertInto('brief_issues')
    .values({ ...head, number, tlp, data })
    .execute();

  for (const line of issue.sections.flatMap(({ lines }) => lines)) {
    const subject = subjects.get(line.id);
    if (subject?.kind !== 'article') continue;
    const saved = await findArticle(trx, FOR_ISSUES, subject.collection, subject.id);
    if (!saved) continue;
    const row = { number, articleSeq: saved.seq, frozen: toJson(line) };
    await trx.insertInto('brief_issue_articles').values(row).execute();
  }
}

/** Its row stays, so that its number is not used again. */
export async function emptyIssue(trx: Db, number: number): Promise<void> {
  await trx.updateTable('brief_issues').set({ data: null }).where('number', '=', number).execute();
  await trx.deleteFrom('brief_issue_articles').where('number', '=', number).execute();
}

/** As it was issued, less the lines of articles that could no longer go in it. */
export async function thaw(db: Db, frozen: FrozenIssue): Promise<BriefIssue> {
  const rows = await readableArticles(db, { ...FOR_ISSUES, ceiling: frozen.tlp })
    .innerJoin('brief_issue_articles as issued', 'issued.articleSeq', 'articles.seq')
    .where('issued.number', '=', frozen.number)
    .select('issued.frozen')
    .execute();
  const open = new Map(rows.map((row) => fromJson<IssueLine>(row.frozen)).map((line) => [line.id, line]));
  const sections = frozen.sections.map((section) => ({
    ...section,
    lines: section.lines.flatMap((line) => (typeof line === 'string' ? (open.get(line) ?? []) : line)),
  }));
  const withheld = countLines(frozen.sections) - countLines(sections);
  return {
    ...frozen,
    sections: sections.filter(({ lines }) => lines.length > 0),
    ...(withheld > 0 && { withheld }),
  };
}

function countLines(sections: FrozenIssue['sections']): number {
  return sections.flatMap(({ lines }) => lines).length;
}
