import { Button, Group, Stack } from '@mantine/core';
import type { ReactNode, SubmitEvent } from 'react';
import { BusyButton } from './busy-button.tsx';
import { InlineError } from './states.tsx';

/** As much of a query library's mutation as a form needs. */
export interface Submission {
  mutate: () => void;
  isPending: boolean;
  error: { message: string } | null;
}

interface ActionFormProps {
  /** The label of the button that submits. Without one there is nothing to submit yet. */
  action: string | undefined;
  mutation: Submission;
  /** Makes the button red, and starts the keyboard on Cancel. */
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
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    // React would carry it out of a dialog, to a form that the dialog was opened from.
    event.stopPropagation();
    if (action && !mutation.isPending) mutation.mutate();
  }

  return (
    <form onSubmit={submit}>
      <Stack gap="sm">
        {children}
        <Stack gap="sm" data-form-foot>
          {mutation.error && <InlineError message={mutation.error.message} />}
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
    </form>
  );
}
