import type { Nodes } from 'mdast';
import { ATTACHMENT_SCHEME } from '#shared/articles/attachments.ts';
import { isEmphasis, type Span } from '#shared/articles/plain-text.ts';
import { webLink } from '#shared/web-link.ts';

export function spanOf({ position }: Nodes): Span {
  return { start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 };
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
