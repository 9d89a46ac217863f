import { Group, Text, Textarea, TextInput } from '@mantine/core';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import type { ArticleField, ArticleKind } from '#shared/articles/kinds.ts';
import { TAGS } from '#shared/articles/tags.ts';
import { Card } from '#web/ui/card.tsx';
import { Choice } from '#web/ui/choices.tsx';
import classes from './article-form.module.css';
import type { FormValues } from './form-values.ts';
import { TagChoices } from './tags.tsx';

interface FieldInputProps {
  field: ArticleField;
  text: string;
  onChange: (text: string) => void;
}

function FieldInput({ field, text, onChange }: FieldInputProps): ReactNode {
  const common = {
    name: field.path,
    label: field.label,
    value: text,
    onChange: (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value),
  };
  if (field.input === 'text') return <Textarea {...common} className={classes.wide} autosize minRows={3} />;
  return (
    <TextInput
      {...common}
      className={field.path === 'title' ? classes.wide : undefined}
      autoComplete="off"
      readOnly={Boolean(field.derive)}
    />
  );
}

interface ArticleFormProps {
  kind: ArticleKind;
  values: FormValues;
  onChange: (values: FormValues) => void;
  draftControl?: boolean;
  error: ReactNode;
  buttons: ReactNode;
  /** `button` is the `value` of the submit button that was used. */
  onSubmit: (button: string | undefined) => void;
}

export function ArticleForm({
  kind,
  values,
  onChange,
  draftControl,
  error,
  buttons,
  onSubmit,
}: ArticleFormProps): ReactNode {
  const change = (changes: Partial<FormValues>): void => onChange({ ...values, ...changes });
  // An imported article may carry tags of its own, which an edit must not drop.
  const [offeredTags] = useState(() => [...new Set([...TAGS, ...values.tags])]);

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    onSubmit(event.nativeEvent.submitter?.getAttribute('value') ?? undefined);
  }

  return (
    <form onSubmit={submit}>
      <Card>
        <div className={classes.fields}>
          {kind.fields.map((field) => (
            <FieldInput
              key={field.path}
              field={field}
              text={values.texts[field.path] ?? ''}
              onChange={(text) => change({ texts: { ...values.texts, [field.path]: text } })}
            />
          ))}
          <div className={classes.wide}>
            <TagChoices offered={offeredTags} chosen={values.tags} onChange={(tags) => change({ tags })} />
            <Text size="xs" c="dimmed">
              Tick at least one sector, or the list's filter will leave this out.
            </Text>
          </div>
          {draftControl && (
            <Choice
              type="checkbox"
              label="Published?"
              checked={!values.draft}
              onChange={() => change({ draft: !values.draft })}
            />
          )}
        </div>
        <div className={classes.actions}>
          {error}
          <Group gap="xs">{buttons}</Group>
        </div>
      </Card>
    </form>
  );
}
