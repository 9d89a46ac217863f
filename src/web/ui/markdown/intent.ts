import type { Nodes } from 'mdast';
import { ATTACHMENT_SCHEME } from '#shared/articles/attachments.ts';
import { webLink } from '#shared/web-link.ts';

export interface Span {
  start: number;
  end: number;
}

export function spanOf({ position }: Nodes): Span {
  return { start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 };
}

// Only Latin letters count, since Chinese and Japanese put no space around an emphasised word.
const JOINED_BEFORE = /[\p{Script=Latin}\d\\/.=%*_]$/u;
const JOINED_AFTER = /^(\.?[\p{Script=Latin}\d]|[\\/*_])/u;
const WILDCARD_OR_IDENTIFIER = /^(__|[*_][.,/\\])|[/\\][*_]+$/;

function isEmphasis(source: string, { start, end }: Span): boolean {
  const before = source.slice(Math.max(0, start - 3), start).replace(/[*_]+$/, '');
  const after = source.slice(end, end + 4).replace(/^[*_]+/, '');
  return (
    !JOINED_BEFORE.test(before) &&
    !JOINED_AFTER.test(after) &&
    !WILDCARD_OR_IDENTIFIER.test(source.slice(start, end))
  );
}

function isBlank(node: Nodes): boolean {
  return 'children' in node && node.children.every(isBlank);
}

/** Whether the writer meant this as formatting, or typed something that only happens to parse as such. */
export function isIntended(node: Nodes, source: string): boolean {
  const span = spanOf(node);
  const typed = source.slice(span.start, span.end);
  switch (node.type) {
    case 'emphasis':
    case 'strong':
    case 'delete':
      return isEmphasis(source, span);
    case 'link':
      return !isBlank(node) && (node.url.startsWith(ATTACHMENT_SCHEME) || webLink(node.url) !== null);
    case 'image':
      return node.url.startsWith(ATTACHMENT_SCHEME);
    case 'heading':
      return !isBlank(node) && node.position?.start.column === 1;
    case 'blockquote':
      return !isBlank(node) && /^\s*>\s/.test(typed);
    case 'list':
      return !isBlank(node) && !/^\s*\+/.test(typed);
    case 'code':
      return node.value !== '' && /^\s*`/.test(typed);
    case 'inlineCode':
    case 'table':
      return true;
    default:
      return false;
  }
}
