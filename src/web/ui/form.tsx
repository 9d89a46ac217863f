import { Button } from '@mantine/core';
import { type ComponentProps, type ReactNode, type SubmitEvent, useEffect, useRef } from 'react';
import { reasonOf } from '#web/lib/forms/refusals.ts';
import { useLeaveWarning } from '#web/lib/forms/unsaved.ts';
import type { Clash } from '#web/lib/forms/use-edit-form.ts';
import { ClashDialog } from './clash-dialog.tsx';
import { InlineError } from './states.tsx';

/** What `useAction`, `useForm` or `useEditForm` gives. */
export interface Submission {
  mutate: () => void;
  isPending: boolean;
  error: { message: string } | null;
  isUnsaved?: boolean;
  footError?: () => string | undefined;
  clash?: Clash | null;
  saveAsNew?: () => void;
}

interface FormProps extends Omit<ComponentProps<'form'>, 'onSubmit' | 'ref'> {
  /** Absent for a form that stores nothing, such as a search box. */
  form?: Submission;
  /** In place of `form.mutate`. `button` is the `value` of the submit button that was used. */
  onSubmit?: (button: string | undefined) => void;
}

/** Every form. It warns on leaving, shows a clash, and takes the keyboard to a field that was refused. */
export function Form({ form, onSubmit, children, ...attributes }: FormProps): ReactNode {
  const element = useRef<HTMLFormElement>(null);
  const error = form?.error;
  useLeaveWarning(form?.isUnsaved ?? false);
  useEffect(() => {
    if (!error) return;
    const refused = element.current?.querySelector<HTMLElement>('[aria-invalid=true]');
    refused?.focus({ preventScroll: true });
    // At an edge, the reason under it would be behind the buttons, which stick.
    refused?.scrollIntoView({ block: 'center' });
  }, [error]);

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    // React would carry it out of a dialog, to a form that the dialog was opened from.
    event.stopPropagation();
    if (form?.isPending) return;
    if (onSubmit) onSubmit(event.nativeEvent.submitter?.getAttribute('value') ?? undefined);
    else form?.mutate();
  }

  return (
    <form {...attributes} ref={element} onSubmit={submit}>
      {children}
      {form?.clash && <ClashDialog clash={form.clash} />}
    </form>
  );
}

/** What went wrong, apart from what is said beside a field. It goes after the fields. `heading` says what failed. */
export function FormError({
  form,
  heading,
}: {
  form: Omit<Submission, 'mutate'>;
  heading?: string;
}): ReactNode {
  if (!form.error || form.clash) return null;
  const reason = form.footError ? form.footError() : reasonOf(form.error);
  const message = heading ?? reason;
  if (!message) return null;
  return (
    <InlineError message={message}>
      {heading && reason}{' '}
      {form.saveAsNew && (
        <Button variant="default" size="xs" onClick={form.saveAsNew}>
          Save it as new
        </Button>
      )}
    </InlineError>
  );
}
