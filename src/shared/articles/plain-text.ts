import { cut } from '../text.ts';
import { webLink } from '../web-link.ts';
import { ATTACHMENT_SCHEME } from './attachments.ts';

/*
 * A long field's words without its Markdown, for places that show a piece of it. As in the article's view, marks
 * that only happen to look like formatting stay: `*.example.com`, `__init__`, `C:\Users\*`.
 */

export interface Span {
  start: number;
  end: number;
}

// Only Latin letters count, since Chinese and Japanese put no space around an emphasised word.
const JOINED_BEFORE = /[\p{Script=Latin}\d\\/.=%*_]$/u;
const JOINED_AFTER = /^(\.?[\p{Script=Latin}\d]|[\\/*_])/u;
const WILDCARD_OR_IDENTIFIER = /^(__|[*_][.,/\\])|[/\\][*_]+$/;

const FENCE = /^[ \t]*```[^`]*$/;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[ \t|:-]+$/;
// Lengths are bounded, so that a line full of unclosed marks is still read in linear time.
const INLINE =
  /(?<ticks>`{1,3})(?<code>[^`]{1,1000})\k<ticks>|(?<picture>!?)\[(?<label>[^[\]]{0,500})\]\((?<address>(?:[^\s()]|\([^\s()]{0,200}\)){1,2000})(?: "[^"]{0,200}")?\)|(?<mark>\*{1,3}|_{1,3}|~~)(?<words>[^\s*].{0,1000}?)(?<!\s)\k<mark>(?!\*)/g;
/** Each mark may be followed for a thousand characters, so a text with more stays as typed. */
const MOST_MARKS = 20_000;
/** Enough for any snippet, however long the addresses in it are. */
const READ_FOR_SNIPPET = 10_000;

/** Whether the marks at the ends of the span were meant as emphasis. */
export function isEmphasis(source: string, { start, end }: Span): boolean {
  const before = source.slice(Math.max(0, start - 3), start).replace(/[*_]+$/, '');
  const after = source.slice(end, end + 4).replace(/^[*_]+/, '');
  return (
    !JOINED_BEFORE.test(before) &&
    !JOINED_AFTER.test(after) &&
    !WILDCARD_OR_IDENTIFIER.test(source.slice(start, end))
  );
}

export function plainText(markdown: string): string {
  if ((markdown.match(/[*_~`[]/g)?.length ?? 0) > MOST_MARKS) return markdown.trim();
  const lines = markdown.split(/\r?\n/);
  const plain: string[] = [];
  let [inCode, inTable] = [false, false];
  for (const [index, line] of lines.entries()) {
    inTable = line.includes('|') && (inTable || TABLE_RULE.test(lines[index + 1] ?? ''));
    if (FENCE.test(line)) inCode = !inCode;
    else if (inCode) plain.push(line);
    else if (!inTable) plain.push(plainWords(withoutMargin(line)));
    else if (!TABLE_RULE.test(line)) plain.push(plainRow(line));
  }
  return plain.join('\n').trim();
}

export function snippet(markdown: string, characters: number): string {
  return cut(plainText(markdown.slice(0, READ_FOR_SNIPPET)), characters);
}

function withoutMargin(line: string): string {
  return line
    .replace(/^[ \t]*(?:>(?: |$))+/, '')
    .replace(/^#{1,6}[ \t]+(?=\S)/, '')
    .replace(/^[ \t]*[-*][ \t]+(?=\S)/, '• ');
}

function plainRow(line: string): string {
  const cells = line.split(/(?<!\\)\|/).map((cell) => plainWords(cell.trim().replaceAll('\\|', '|')));
  return cells.filter(Boolean).join(' · ');
}

function plainWords(line: string): string {
  const marks = new RegExp(INLINE);
  let plain = '';
  let from = 0;
  for (let found = marks.exec(line); found; found = marks.exec(line)) {
    const shown = shownFor(found, line);
    if (shown === undefined) {
      marks.lastIndex = found.index + (found.groups?.mark?.length ?? found[0].length);
    } else {
      plain += line.slice(from, found.index) + shown;
      from = marks.lastIndex;
    }
  }
  return plain + line.slice(from);
}

/** Undefined for what was not meant as formatting. */
function shownFor({ 0: typed, index, groups = {} }: RegExpExecArray, line: string): string | undefined {
  const { code, words, picture, label = '', address = '' } = groups;
  if (code) return code;
  if (words)
    return isEmphasis(line, { start: index, end: index + typed.length }) ? plainWords(words) : undefined;
  const isAttached = address.startsWith(ATTACHMENT_SCHEME);
  if (picture) return isAttached ? '' : undefined;
  return label && (isAttached || webLink(address)) ? plainWords(label) : undefined;
}
