import { Button, Group, ModalBaseBody, Stack, TextInput, type TextInputProps } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { type ComponentProps, type ReactNode, type SubmitEvent, useEffect, useRef } from 'react';
import { reasonOf } from '#web/lib/forms/refusals.ts';
import { useLeaveWarning } from '#web/lib/forms/unsaved.ts';
import type { Clash } from '#web/lib/forms/use-edit-form.ts';
import { BusyButton, SmallButton } from './buttons.tsx';
import { ClashDialog } from './clash-dialog.tsx';
import { Dialog, type DialogProps } from './dialog.tsx';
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

/** Used for every form. It warns on leaving, shows conflicting edits, and focuses the first invalid field. */
export function Form({ form, onSubmit, children, ...attributes }: FormProps): ReactNode {
  const element = useRef<HTMLFormElement>(null);
  const error = form?.error;
  useLeaveWarning(form?.isUnsaved ?? false);
  useEffect(() => {
    if (!error) return;
    const refused = element.current?.querySelector<HTMLElement>('[aria-invalid=true]');
    refused?.focus({ preventScroll: true });
    // Centred, because at the bottom its error message would be hidden behind the sticky buttons.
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
      {form.saveAsNew && <SmallButton onClick={form.saveAsNew}>Save it as new</SmallButton>}
    </InlineError>
  );
}

interface ActionFormProps {
  /** The label of the button that submits. Without one there is nothing to submit yet. */
  action: string | undefined;
  mutation: Submission;
  /** Makes the button red, and focuses Cancel. */
  destroys?: boolean;
  /** A second way to submit, beside the first. */
  alternative?: ReactNode;
  /** Without it, the one button takes the whole width. */
  onCancel?: () => void;
  children: ReactNode;
}

/** A few fields, why they were refused, and their buttons. */
export function ActionForm({
  action,
  mutation,
  destroys,
  alternative,
  onCancel,
  children,
}: ActionFormProps): ReactNode {
  return (
    <Form form={mutation} onSubmit={() => action && mutation.mutate()}>
      <Stack gap="sm">
        {children}
        <Stack gap="sm" data-form-foot>
          <FormError form={mutation} />
          <Group justify="flex-end" gap="xs" mt={onCancel ? 0 : 4}>
            {onCancel && (
              <Button variant="default" onClick={onCancel} data-autofocus={destroys || undefined}>
                Cancel
              </Button>
            )}
            {alternative}
            {action && (
              <BusyButton
                type="submit"
                color={destroys ? 'red' : undefined}
                fullWidth={!onCancel}
                busy={mutation.isPending}
              >
                {action}
              </BusyButton>
            )}
          </Group>
        </Stack>
      </Stack>
    </Form>
  );
}

type FormDialogProps = Omit<ActionFormProps, 'onCancel'> & Omit<DialogProps, 'ignoresEscape'>;

export function FormDialog({ title, size, onClose, ...form }: FormDialogProps): ReactNode {
  return (
    <Dialog title={title} size={size} onClose={onClose}>
      <ActionForm {...form} onCancel={onClose} />
    </Dialog>
  );
}

interface ConfirmDialogProps {
  opened: boolean;
  title: string;
  /** The label of the button that does it. */
  action: string;
  mutation: Submission & { reset?: () => void };
  onClose: () => void;
  children: ReactNode;
}

/** Asks before something that cannot be undone. */
export function ConfirmDialog({ opened, onClose, children, ...dialog }: ConfirmDialogProps): ReactNode {
  function close(): void {
    // The next opening must not show this one's failure.
    if (dialog.mutation.error) dialog.mutation.reset?.();
    onClose();
  }

  if (!opened) return null;
  return (
    <FormDialog {...dialog} destroys onClose={close}>
      <ModalBaseBody p={0}>{children}</ModalBaseBody>
    </FormDialog>
  );
}

/** For a `ConfirmDialog` that a button opens. */
export function useQuestion(): [ask: () => void, dialog: Pick<ConfirmDialogProps, 'opened' | 'onClose'>] {
  const [opened, { open, close }] = useDisclosure();
  return [open, { opened, onClose: close }];
}

/** In forms where nearly every field is required, so that an asterisk would say nothing. */
export function RequiredInput(input: TextInputProps): ReactNode {
  return <TextInput required withAsterisk={false} {...input} />;
}

export function EmailField(input: TextInputProps): ReactNode {
  return <RequiredInput type="email" label="Email address" autoComplete="username" {...input} />;
}
