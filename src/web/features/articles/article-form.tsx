import { Group, Progress, Text } from '@mantine/core';
import { type ReactNode, type SubmitEvent, useState, useSyncExternalStore } from 'react';
import type { ArticleField } from '#shared/articles/kinds.ts';
import { TAGS } from '#shared/articles/tags.ts';
import { type Keeping, keepingOf, watchKeeping } from '#web/lib/unsaved-texts.ts';
import { Card } from '#web/ui/card.tsx';
import { Choice } from '#web/ui/choices.tsx';
import { LeaveWarning } from '#web/ui/leave-warning.tsx';
import { AdditionFields } from './addition-fields.tsx';
import classes from './article-form.module.css';
import { AttachmentList } from './attachment-list.tsx';
import { FieldInput } from './field-input.tsx';
import { TagChoices } from './tags.tsx';
import type { Writing } from './use-writing.ts';

const KEEPING_TEXTS: Record<Keeping, string> = {
  waiting: 'Keeping your text...',
  kept: 'Unsaved text kept for you',
  failing: 'Your latest text is only in this tab. Keep it open.',
};

function KeepingStatus({ id }: { id: string }): ReactNode {
  const keeping = useSyncExternalStore(watchKeeping, () => keepingOf(id));
  const isFailing = keeping === 'failing';
  return (
    <Text
      size="xs"
      ml="auto"
      c={isFailing ? 'var(--wf-warning)' : 'dimmed'}
      role={isFailing ? 'status' : undefined}
    >
      {KEEPING_TEXTS[keeping]}
    </Text>
  );
}

interface ArticleFormProps {
  writing: Writing;
  draftControl?: boolean;
  /** A save or a deletion is under way. Anything typed now would be in neither. */
  busy: boolean;
  /** It was saved or deleted, so leaving loses nothing. */
  done: boolean;
  error: ReactNode;
  buttons: ReactNode;
  /** `button` is the `value` of the submit button that was used. */
  onSubmit: (button: string | undefined) => void;
}

export function ArticleForm({
  writing,
  draftControl,
  busy,
  done,
  error,
  buttons,
  onSubmit,
}: ArticleFormProps): ReactNode {
  const { id, kind, values, change, isChanged, uploads } = writing;
  // An imported article may carry tags of its own, which an edit must not drop.
  const [firstTags] = useState(values.tags);
  const offeredTags = [...new Set([...TAGS, ...firstTags, ...values.tags])];
  const inputsOf = (fields: ArticleField[]): ReactNode =>
    fields.map((field) => (
      <FieldInput
        key={field.path}
        field={field}
        text={values.texts[field.path] ?? ''}
        attachments={values.attachments}
        attach={uploads.attach}
        change={change}
      />
    ));

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const { submitter } = event.nativeEvent;
    // The fields are about to be disabled, and one of them may hold the focus.
    submitter?.focus({ preventScroll: true });
    onSubmit(submitter?.getAttribute('value') ?? undefined);
  }

  return (
    <form onSubmit={submit} noValidate>
      <LeaveWarning when={!done && (isChanged || uploads.running.length > 0)}>
        Your changes are not in the article yet. They will be offered to you when you come back.
      </LeaveWarning>
      <Card>
        <fieldset className={classes.inputs} disabled={busy}>
          <div className={classes.fields}>
            {inputsOf(kind.fields.filter(({ addition }) => !addition))}
            <div className={classes.wide}>
              <TagChoices
                offered={offeredTags}
                chosen={values.tags}
                onChange={(tags) => change(() => ({ tags }))}
              />
              <Text size="xs" c="dimmed">
                Tick at least one, or the list will hide this article.
              </Text>
            </div>
            {draftControl && (
              <Choice
                type="checkbox"
                label="Published?"
                checked={!values.draft}
                onChange={() => change(({ draft }) => ({ draft: !draft }))}
              />
            )}
          </div>
          <AdditionFields writing={writing}>
            {inputsOf(kind.fields.filter(({ addition }) => addition))}
          </AdditionFields>
          <AttachmentList writing={writing} />
        </fieldset>
        <div className={classes.actions}>
          {uploads.running.map(({ key, name, percent }) => (
            <div key={key}>
              <Text size="xs">Uploading {name}</Text>
              <Progress value={percent} size="sm" aria-label={`Uploading ${name}`} />
            </div>
          ))}
          {error}
          <Group gap="xs">
            {buttons}
            {isChanged && !busy && <KeepingStatus id={id} />}
          </Group>
        </div>
      </Card>
    </form>
  );
}
