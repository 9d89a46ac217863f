import { ActionIcon } from '@mantine/core';
import {
  IconBold,
  IconCode,
  IconEye,
  IconItalic,
  IconLink,
  IconList,
  IconListNumbers,
  IconPaperclip,
  IconTable,
} from '@tabler/icons-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import type { Attachment } from '#shared/api/attachments.ts';
import { ATTACHMENT_SCHEME } from '#shared/articles/attachments.ts';
import classes from './article-form.module.css';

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
function wrap(before: string, after: string, placeholder: string): Edit {
  return (area) => {
    const selected = selectionOf(area);
    const inner = selected.trim() || placeholder;
    const start = area.selectionStart + selected.length - selected.trimStart().length;
    area.setSelectionRange(start, start + selected.trim().length);
    type(area, before + inner + after);
    area.setSelectionRange(start + before.length, start + before.length + inner.length);
  };
}

function prefixLines(prefixOf: (index: number) => string): Edit {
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

const code: Edit = (area) => {
  const edit = selectionOf(area).trim().includes('\n')
    ? wrap('\n```\n', '\n```\n', '')
    : wrap('`', '`', 'code');
  edit(area);
};

export function imageMarkdown({ id, name }: Attachment): string {
  return `![${name.replace(/[[\]`<>]/g, '')}](${ATTACHMENT_SCHEME}${id})`;
}

const EDITS = [
  { name: 'Bold', Icon: IconBold, edit: wrap('**', '**', 'text') },
  { name: 'Italic', Icon: IconItalic, edit: wrap('*', '*', 'text') },
  { name: 'Bulleted list', Icon: IconList, edit: prefixLines(() => '- ') },
  { name: 'Numbered list', Icon: IconListNumbers, edit: prefixLines((index) => `${index + 1}. `) },
  { name: 'Link', Icon: IconLink, edit: wrap('[', '](https://)', 'text') },
  { name: 'Code', Icon: IconCode, edit: code },
  {
    name: 'Table',
    Icon: IconTable,
    edit: insertBlock('| Heading | Heading |\n| --- | --- |\n| Cell | Cell |'),
  },
];
const ARROW_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

interface MarkdownToolbarProps {
  label: string;
  previewing: boolean;
  onEdit: (edit: Edit) => void;
  onAttach: () => void;
  onPreview: () => void;
}

/** One stop for Tab, with the arrow keys moving inside it, as WAI-ARIA's toolbar pattern has it. */
export function MarkdownToolbar({
  label,
  previewing,
  onEdit,
  onAttach,
  onPreview,
}: MarkdownToolbarProps): ReactNode {
  const [current, setCurrent] = useState(0);
  const tools = [
    ...EDITS.map(({ name, Icon, edit }) => ({ name, Icon, run: () => onEdit(edit), pressed: undefined })),
    { name: 'Insert an image or file', Icon: IconPaperclip, run: onAttach, pressed: undefined },
    { name: 'Preview', Icon: IconEye, run: onPreview, pressed: previewing },
  ];

  function move(event: KeyboardEvent<HTMLElement>): void {
    const step = ARROW_STEPS[event.key];
    if (!step) return;
    const next = (current + step + tools.length) % tools.length;
    event.currentTarget.querySelectorAll('button')[next]?.focus();
  }

  return (
    <div role="toolbar" aria-label={`Format ${label}`} className={classes.toolbar} onKeyDown={move}>
      {tools.map(({ name, Icon, run, pressed }, index) => (
        <ActionIcon
          key={name}
          variant="subtle"
          color="gray"
          size={26}
          title={name}
          aria-label={name}
          aria-pressed={pressed}
          tabIndex={index === current ? 0 : -1}
          onFocus={() => setCurrent(index)}
          onClick={run}
        >
          <Icon size={16} aria-hidden />
        </ActionIcon>
      ))}
    </div>
  );
}
