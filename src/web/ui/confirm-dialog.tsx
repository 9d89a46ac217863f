import { Button, Group, Modal, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { BusyButton } from './busy-button.tsx';
import { InlineError } from './states.tsx';

interface ConfirmDialogProps {
  opened: boolean;
  title: string;
  /** The label of the button that does it. */
  action: string;
  mutation: { mutate: () => void; isPending: boolean; error: Error | null };
  onClose: () => void;
  children: ReactNode;
}

/** Asks before something that cannot be undone. */
export function ConfirmDialog({
  opened,
  title,
  action,
  mutation,
  onClose,
  children,
}: ConfirmDialogProps): ReactNode {
  return (
    <Modal.Root opened={opened} onClose={onClose} centered>
      <Modal.Overlay />
      <Modal.Content>
        <Stack gap="sm" p="lg">
          <Modal.Title fw={650} lh={1.3}>
            {title}
          </Modal.Title>
          <Modal.Body p={0}>{children}</Modal.Body>
          {mutation.error && <InlineError message={mutation.error.message} />}
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={onClose} data-autofocus>
              Cancel
            </Button>
            <BusyButton color="red" busy={mutation.isPending} onClick={() => mutation.mutate()}>
              {action}
            </BusyButton>
          </Group>
        </Stack>
      </Modal.Content>
    </Modal.Root>
  );
}
