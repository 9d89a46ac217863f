import type {
  BlockContent,
  List,
  Nodes,
  Paragraph,
  Parents,
  PhrasingContent,
  Root,
  RootContent,
  Table,
} from 'mdast';
import { ATTACHMENT_SCHEME } from '#shared/articles/attachments.ts';
import { isEmphasis, type Span } from '#shared/articles/plain-text.ts';
import { webLink } from '#shared/web-link.ts';

function spanOf({ position }: Nodes): Span {
  return { start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 };
}

function isBlank(node: Nodes): boolean {
  return 'children' in node && node.children.every(isBlank);
}

/** Whether the writer meant this as formatting, or typed something that only happens to parse as such. */
function isIntended(node: Nodes, source: string): boolean {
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

/** Anything longer is an address or a hash, which may be broken anywhere. */
const LONGEST_WORD = 24;
/** A cell's padding, counted in letters. */
const PADDING = 2;
/** With more letters across, the type on an A4 page would be under 7 points. */
const MOST_LETTERS_ON_PAPER = 115;

function textOf(node: Nodes): string {
  if ('children' in node) return node.children.map(textOf).join('');
  return 'value' in node ? node.value : '';
}

function longestWord(cell: Nodes): number {
  return textOf(cell)
    .split(/\s+/)
    .reduce((most, { length }) => Math.max(most, length), 0);
}

/** Gives the print style sheet the table's width in letters, with no word split, so that it can shrink the font to fit. */
function measureTable(table: Table): void {
  const headings = table.children[0]?.children.map(textOf) ?? [];
  const cells = table.children.flatMap((row) =>
    row.children.map((cell, column) => ({ cell, column, longest: longestWord(cell) })),
  );
  const widths = headings.map(() => 0);
  for (const { column, longest } of cells) widths[column] = Math.max(widths[column] ?? 0, longest);
  const letters = widths.reduce((sum, width) => sum + Math.min(width, LONGEST_WORD) + PADDING, 0);
  const isTooWide = letters > MOST_LETTERS_ON_PAPER;

  table.data = { hProperties: { style: `--letters: ${letters}`, dataTooWide: isTooWide || undefined } };
  for (const { cell, column, longest } of cells) {
    const dataHeading = isTooWide ? headings[column] : undefined;
    cell.data = { hProperties: { dataHeading, dataLong: longest > LONGEST_WORD || undefined } };
  }
}

/** An article's sections are at level 2. */
const SECTION_LEVEL = 2;

interface Reading {
  source: string;
  /** The depths of the headings that the next one may fall under. */
  outline: number[];
}

/** The outermost nodes that are meant as formatting. */
function formattingIn(nodes: PhrasingContent[], source: string): PhrasingContent[] {
  return nodes.flatMap((node) => {
    if (isIntended(node, source)) return [node];
    // An image inside a refused link stays a part of that link's text.
    return 'children' in node && node.type !== 'link' ? formattingIn(node.children, source) : [];
  });
}

function spanOfChildren({ children }: Parents): Span {
  const [first, last = first] = [children.at(0), children.at(-1)];
  return first && last ? { start: spanOf(first).start, end: spanOf(last).end } : { start: 0, end: 0 };
}

/** Each line break is a node of its own, because spaces beside one are trimmed from a longer text. */
function literal(typed: string): PhrasingContent[] {
  return typed.split(/(\n)/).map((value) => ({ type: 'text', value }));
}

/** Keeps the intended formatting, and takes everything between it from the source, spaces included. */
function inline(
  nodes: PhrasingContent[],
  { start, end }: Span,
  source: string,
  tidy: (typed: string) => string = String,
): PhrasingContent[] {
  const result: PhrasingContent[][] = [];
  let from = start;
  for (const node of formattingIn(nodes, source)) {
    result.push(literal(tidy(source.slice(from, spanOf(node).start))), [node]);
    if ('children' in node) node.children = inline(node.children, spanOfChildren(node), source, tidy);
    from = spanOf(node).end;
  }
  return [...result, literal(tidy(source.slice(from, end)))].flat();
}

/** At the top level a paragraph keeps its indentation. In a list or a quotation, the margin is theirs. */
function paragraph(node: Nodes, parent: Parents, source: string): Paragraph {
  const { start, end } = spanOf(node);
  const margin = (node.position?.start.column ?? 1) - 1;
  const nodes = node.type === 'paragraph' ? node.children : [];
  if (parent.type === 'root') {
    let from = start - margin;
    // One blank line separates paragraphs. Any more are the writer's own spacing.
    while (source.endsWith('\n\n\n', from)) from--;
    return { type: 'paragraph', children: inline(nodes, { start: from, end }, source) };
  }
  const margins = new RegExp(`\\n[ \\t>]{0,${margin}}`, 'g');
  const children = inline(nodes, { start, end }, source, (typed) => typed.replace(margins, '\n'));
  return { type: 'paragraph', children };
}

/** Markdown would renumber the items, and a reader may be told to "see step 7". */
function keepNumbers(list: List, source: string): void {
  for (const item of list.children) {
    const { start, end } = spanOf(item);
    const marker = /\d+[.)]/.exec(source.slice(start, end))?.[0] ?? '';
    item.data = { hProperties: { value: marker.slice(0, -1), dataMarker: marker } };
  }
}

function block(node: RootContent, parent: Parents, reading: Reading): RootContent {
  const { source } = reading;
  if (!isIntended(node, source)) return paragraph(node, parent, source);

  if (node.type === 'heading') {
    reading.outline = [...reading.outline.filter((depth) => depth < node.depth), node.depth];
    node.data = { hName: `h${Math.min(SECTION_LEVEL + reading.outline.length, 6)}` };
    node.children = inline(node.children, spanOfChildren(node), source);
  } else if (node.type === 'table') {
    const width = node.align?.length ?? 0;
    // Markdown would drop the cells that have no heading.
    if (node.children.some((row) => row.children.length > width)) return paragraph(node, parent, source);
    for (const cell of node.children.flatMap((row) => row.children)) {
      cell.children = inline(cell.children, spanOfChildren(cell), source, (typed) =>
        typed.replaceAll('\\|', '|'),
      );
    }
    measureTable(node);
  } else if (node.type === 'list' || node.type === 'blockquote') {
    if (node.type === 'list') {
      // Text in a tight list would have no paragraph of its own in which to keep its line breaks.
      node.spread = true;
      if (node.ordered) keepNumbers(node, source);
    }
    for (const container of node.type === 'list' ? node.children : [node]) {
      container.children = container.children.map(
        (child) => block(child, container, reading) as BlockContent,
      );
    }
  }
  return node;
}

/** A remark plugin that restores the typed text of anything that was not meant as formatting. */
export function keepAsTyped(): (tree: Root, file: { toString: () => string }) => void {
  return (tree, file) => {
    const reading = { source: file.toString(), outline: [] };
    tree.children = tree.children.map((node) => block(node, tree, reading));
  };
}
