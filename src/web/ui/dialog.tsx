import { Button, Group, Modal, Stack } from '@mantine/core';
import type { ReactNode, SubmitEvent } from 'react';
import { BusyButton } from './busy-button.tsx';
import { InlineError } from './states.tsx';
import { useReturnFocus } from './use-return-focus.ts';

interface DialogProps {
  title: string;
  /** Escape would lose what can't be shown again, so then only a button closes it. */
  holdsSecret?: boolean;
  wide?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is mounted. */
export function Dialog({ title, holdsSecret, wide, onClose, children }: DialogProps): ReactNode {
  useReturnFocus();

  return (
    <Modal.Root
      opened
      onClose={onClose}
      closeOnClickOutside={false}
      closeOnEscape={!holdsSecret}
      size={wide ? 'lg' : '30rem'}
      centered
    >
      <Modal.Overlay />
      <Modal.Content>
        <Stack gap="sm" p="lg">
          <Modal.Title fw={650} lh={1.3} style={{ overflowWrap: 'anywhere' }}>
            {title}
          </Modal.Title>
          {children}
        </Stack>
      </Modal.Content>
    </Modal.Root>
  );
}

interface ActionFormProps {
  /** The label of the button that submits. */
  action: string;
  mutation: { mutate: () => void; isPending: boolean; error: Error | null };
  /** Without it, the one button takes the whole width. */
  onCancel?: () => void;
  children: ReactNode;
}

/** A few fields, why they were refused, and their buttons. */
export function ActionForm({ action, mutation, onCancel, children }: ActionFormProps): ReactNode {
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (!mutation.isPending) mutation.mutate();
  }

  return (
    <form onSubmit={submit}>
      <Stack gap="sm">
        {children}
        {mutation.error && <InlineError message={mutation.error.message} />}
        <Group justify="flex-end" gap="xs" mt={4}>
          {onCancel && (
            <Button variant="default" onClick={onCancel}>
              Cancel
            </Button>
          )}
          <BusyButton type="submit" fullWidth={!onCancel} busy={mutation.isPending}>
            {action}
          </BusyButton>
        </Group>
      </Stack>
    </form>
  );
}
