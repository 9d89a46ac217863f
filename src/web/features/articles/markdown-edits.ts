import type { Attachment } from '#shared/api/attachments.ts';
import { ATTACHMENT_SCHEME } from '#shared/articles/attachments.ts';

export type Edit = (area: HTMLTextAreaElement) => void;

/** Types over the selection. `execCommand` is the only way to do that and keep the browser's undo history. */
function type(area: HTMLTextAreaElement, text: string): void {
  area.focus();
  document.execCommand('insertText', false, text);
}

function selectionOf(area: HTMLTextAreaElement): string {
  return area.value.slice(area.selectionStart, area.selectionEnd);
}

/** Markdown ignores marks that have a space inside them, so the selection's outer spaces stay outside. */
export function wrap(before: string, after: string, placeholder: string): Edit {
  return (area) => {
    const selected = selectionOf(area);
    const inner = selected.trim() || placeholder;
    const start = area.selectionStart + selected.length - selected.trimStart().length;
    area.setSelectionRange(start, start + selected.trim().length);
    type(area, before + inner + after);
    area.setSelectionRange(start + before.length, start + before.length + inner.length);
  };
}

export function prefixLines(prefixOf: (index: number) => string): Edit {
  return (area) => {
    const lineStart = area.value.slice(0, area.selectionStart).lastIndexOf('\n') + 1;
    area.setSelectionRange(lineStart, area.selectionEnd);
    const lines = selectionOf(area).split('\n');
    type(area, lines.map((line, index) => (line || index === 0 ? prefixOf(index) + line : line)).join('\n'));
  };
}

/** Adds a paragraph of its own after the selection, which stays as it is. */
export function insertBlock(block: string): Edit {
  return (area) => {
    area.setSelectionRange(area.selectionEnd, area.selectionEnd);
    const before = area.value.slice(0, area.selectionEnd);
    const gap = before === '' || before.endsWith('\n\n') ? '' : '\n'.repeat(before.endsWith('\n') ? 1 : 2);
    type(area, `${gap}${block}\n\n`);
  };
}

export const code: Edit = (area) => {
  const edit = selectionOf(area).trim().includes('\n')
    ? wrap('\n```\n', '\n```\n', '')
    : wrap('`', '`', 'code');
  edit(area);
};

export function imageMarkdown({ id, name }: Attachment): string {
  return `![${name.replace(/[[\]`<>]/g, '')}](${ATTACHMENT_SCHEME}${id})`;
}
