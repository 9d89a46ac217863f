import type { BriefDraft, DraftLine, DraftTexts, Wording } from './api/brief-draft.ts';
import type { BriefIssue, IssueLine } from './api/brief-issues.ts';
import { ISSUE_LIMITS, ISSUE_SECTION_TITLES, ISSUE_SECTIONS } from './brief-issues.ts';
import { isFields, textAt } from './fields.ts';
import { phoneNumberIn } from './phone-numbers.ts';
import { counted, cut, oneLine } from './text.ts';
import { DEFAULT_TLP, isWithin } from './tlp.ts';

/* From a draft to its issue. The editor's preview and the server both use this, so they can't differ. */

export const DEFAULT_TITLE = 'Weekly threat brief';

const BULLET = /^([-*•]|\d[.)]) /;

export function judgementsIn(text: string): string[] {
  return text
    .split('\n')
    .map((line) => oneLine(line).replace(BULLET, ''))
    .filter(Boolean);
}

export function wordingOf({ id, title, detail }: DraftLine, texts: DraftTexts): Wording {
  const own = texts[`wording:${id}`];
  return isFields(own) ? { title: textAt(own, 'title'), detail: textAt(own, 'detail') } : { title, detail };
}

export function commentOf({ id }: DraftLine, texts: DraftTexts): string {
  return textAt(texts, `comment:${id}`);
}

function issuedLine(line: DraftLine, texts: DraftTexts): IssueLine {
  const { id, level, address, link } = line;
  const { title, detail } = wordingOf(line, texts);
  return {
    id,
    title: oneLine(title) || line.title,
    detail: oneLine(detail),
    comment: oneLine(commentOf(line, texts)),
    ...(level && { level }),
    ...(address && { address }),
    ...(link && { link }),
  };
}

export function issueOf(draft: BriefDraft, texts: DraftTexts): BriefIssue {
  const { number, from, to, issuedBy, trends } = draft;
  const sections = ISSUE_SECTIONS.map((id) => ({
    id,
    title: ISSUE_SECTION_TITLES[id],
    lines: draft.lines
      .filter(({ isIn, section }) => isIn && section === id)
      .map((line) => issuedLine(line, texts)),
  }));
  // What we handled names our sites, suppliers and products, so a lower marking gets the figures alone.
  const mayName = isWithin(DEFAULT_TLP, texts.tlp);
  return {
    number,
    title: oneLine(texts.title) || DEFAULT_TITLE,
    from,
    to,
    tlp: texts.tlp,
    issuedAt: to,
    issuedBy,
    judgements: judgementsIn(texts.judgements),
    sections: sections.filter(({ lines }) => lines.length > 0),
    done: draft.done.map((figure) => (mayName ? figure : { ...figure, examples: [] })),
    trends,
  };
}

/** For comparing two previews. An issue ends when it is issued, which is after it was looked at, but prints only the day. */
export function asPrinted(issue: BriefIssue): BriefIssue {
  return { ...issue, to: issue.to.slice(0, 10), issuedAt: issue.issuedAt.slice(0, 10) };
}

function problemsOfText(name: string, text: string, limit: number): string[] {
  const phone = phoneNumberIn(text);
  return [
    ...(text.length > limit ? [`Shorten ${name} by ${counted(text.length - limit, 'character')}.`] : []),
    ...(phone ? [`Take the phone number ${phone} out of ${name}.`] : []),
  ];
}

/** What must be mended before the draft can be issued, each as a sentence. */
export function problemsOf(draft: BriefDraft, texts: DraftTexts): string[] {
  const { title, judgements, sections, tlp, from, to } = issueOf(draft, texts);
  const lines = sections.flatMap((section) => section.lines);
  const named = (line: { title: string }): string => `“${cut(line.title, 40)}”`;
  const stricter = draft.lines.filter((line) => line.isIn && !isWithin(line.tlp, tlp));
  const surplus = lines.length - ISSUE_LIMITS.lines;
  return [
    judgements.length === 0 && 'Write at least one key judgement.',
    judgements.length > ISSUE_LIMITS.judgements && `Keep to ${ISSUE_LIMITS.judgements} key judgements.`,
    surplus > 0 && `Leave out ${counted(surplus, 'line')}: two pages hold ${ISSUE_LIMITS.lines}.`,
    from > to && 'Start the period today or earlier.',
    ...stricter.map((line) => `Leave out ${named(line)}, or mark the issue TLP:${line.tlp} as that line is.`),
    ...problemsOfText('the title', title, ISSUE_LIMITS.title),
    ...problemsOfText('the key judgements', judgements.join('\n'), ISSUE_LIMITS.judgementsText),
    ...lines.flatMap((line) => [
      ...problemsOfText(`the headline ${named(line)}`, line.title, ISSUE_LIMITS.lineTitle),
      ...problemsOfText(`the detail of ${named(line)}`, line.detail, ISSUE_LIMITS.lineDetail),
      ...problemsOfText(`the comment on ${named(line)}`, line.comment, ISSUE_LIMITS.comment),
    ]),
  ].filter((problem) => problem !== false);
}
