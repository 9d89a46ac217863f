import { Input, Textarea, TextInput } from '@mantine/core';
import { useDisclosure, useFileDialog } from '@mantine/hooks';
import {
  type ClipboardEvent,
  type DragEvent,
  memo,
  type ReactNode,
  useDeferredValue,
  useId,
  useRef,
} from 'react';
import type { Attachment } from '#shared/api/attachments.ts';
import { isRasterImage } from '#shared/articles/attachments.ts';
import type { ArticleField } from '#shared/articles/kinds.ts';
import { lazyPart } from '#web/ui/lazy-part.tsx';
import { showNotice } from '#web/ui/notice.tsx';
import classes from './article-form.module.css';
import type { Uploads } from './attachments.tsx';
import type { ChangeValues } from './form-values.ts';
import { imageMarkdown, insertBlock, MarkdownToolbar } from './markdown-toolbar.tsx';

const Markdown = lazyPart(async () => (await import('#web/ui/markdown/markdown.tsx')).Markdown, {
  name: 'The preview',
  loading: 'Loading preview...',
});

interface FieldInputProps {
  field: ArticleField;
  text: string;
  error: string | undefined;
  attachments: Attachment[];
  attach: Uploads['attach'];
  change: ChangeValues;
}

function MarkdownField({ field, text, error, attachments, attach, change }: FieldInputProps): ReactNode {
  const id = useId();
  const area = useRef<HTMLTextAreaElement>(null);
  const [previewing, preview] = useDisclosure();
  const previewed = useDeferredValue(text);
  const picker = useFileDialog({ resetOnOpen: true, onChange: (files) => insert([...(files ?? [])]) });

  async function insert(files: File[]): Promise<void> {
    for (const file of files) {
      const attachment = await attach(file);
      if (!attachment || !area.current) continue;
      if (!isRasterImage(attachment.type)) {
        showNotice({ message: `${attachment.name} is listed under Attachments.` });
        continue;
      }
      // The writer may have moved on to another field while it uploaded.
      const focused = document.activeElement;
      insertBlock(imageMarkdown(attachment))(area.current);
      if (focused instanceof HTMLElement) focused.focus();
    }
  }

  function takeFiles(event: ClipboardEvent | DragEvent, { files, types }: DataTransfer): void {
    // Office programs copy a picture of the selection along with its text, and the text is what was meant.
    if (files.length === 0 || (types.includes('text/plain') && types.includes('text/html'))) return;
    event.preventDefault();
    void insert([...files]);
  }

  // The text area stays in place beside its preview, and so keeps its undo history.
  return (
    <div className={classes.markdown}>
      <Input.Label htmlFor={id}>{field.label}</Input.Label>
      <MarkdownToolbar
        label={field.label}
        previewing={previewing}
        onEdit={(edit) => area.current && edit(area.current)}
        onAttach={picker.open}
        onPreview={preview.toggle}
      />
      <div className={classes.panes}>
        <Textarea
          ref={area}
          id={id}
          name={field.path}
          autosize
          minRows={3}
          value={text}
          error={error}
          onChange={(event) => change({ [field.path]: event.currentTarget.value })}
          onPaste={(event) => takeFiles(event, event.clipboardData)}
          onDrop={(event) => takeFiles(event, event.dataTransfer)}
        />
        {previewing && (
          <section className={classes.preview} aria-label={`Preview of ${field.label}`}>
            <Markdown text={previewed} attachments={attachments} />
          </section>
        )}
      </div>
    </div>
  );
}

/** Memoised, or each keystroke would draw and measure every long field and its toolbar again. */
export const FieldInput = memo(function FieldInput(props: FieldInputProps): ReactNode {
  const { field, text, error, change } = props;
  if (field.input === 'text') return <MarkdownField {...props} />;
  return (
    <TextInput
      {...(field.input === 'date' && { type: 'date', max: '9999-12-31' })}
      name={field.path}
      label={field.label}
      value={text}
      error={error}
      onChange={(event) => change({ [field.path]: event.currentTarget.value })}
      className={field.path === 'title' ? classes.wide : undefined}
      autoComplete="off"
      readOnly={Boolean(field.derive)}
    />
  );
});
