import { TextInput } from '@mantine/core';
import { memo, type ReactNode } from 'react';
import type { Attachment } from '#shared/api/attachments.ts';
import type { ArticleField } from '#shared/articles/kinds.ts';
import classes from './article-form.module.css';
import type { ChangeValues } from './form-values.ts';
import { MarkdownField } from './markdown-field.tsx';
import type { Uploads } from './use-uploads.ts';

interface FieldInputProps {
  field: ArticleField;
  text: string;
  error: string | undefined;
  attachments: Attachment[];
  attach: Uploads['attach'];
  change: ChangeValues;
}

/** Memoised, or each keystroke would draw and measure every long field and its toolbar again. */
export const FieldInput = memo(function FieldInput({
  field,
  text,
  error,
  attachments,
  attach,
  change,
}: FieldInputProps): ReactNode {
  const setText = (typed: string): void => change({ [field.path]: typed });

  if (field.input === 'text') {
    return (
      <MarkdownField
        field={field}
        text={text}
        error={error}
        attachments={attachments}
        attach={attach}
        onChange={setText}
      />
    );
  }
  return (
    <TextInput
      {...(field.input === 'date' && { type: 'date', max: '9999-12-31' })}
      name={field.path}
      label={field.label}
      value={text}
      error={error}
      onChange={(event) => setText(event.currentTarget.value)}
      className={field.path === 'title' ? classes.wide : undefined}
      autoComplete="off"
      readOnly={Boolean(field.derive)}
    />
  );
});
