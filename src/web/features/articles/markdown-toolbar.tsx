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
import classes from './article-form.module.css';
import { code, type Edit, insertBlock, prefixLines, wrap } from './markdown-edits.ts';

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
