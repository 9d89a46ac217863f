import { Modal } from '@mantine/core';
import type { ReactNode } from 'react';
import { ActionForm } from './action-form.tsx';
import { Dialog } from './dialog.tsx';
import type { Submission } from './form.tsx';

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
export function ConfirmDialog({
  opened,
  title,
  action,
  mutation,
  onClose,
  children,
}: ConfirmDialogProps): ReactNode {
  function close(): void {
    // The next opening must not show this one's failure.
    if (mutation.error) mutation.reset?.();
    onClose();
  }

  if (!opened) return null;
  return (
    <Dialog title={title} onClose={close}>
      <ActionForm action={action} mutation={mutation} destroys onCancel={close}>
        <Modal.Body p={0}>{children}</Modal.Body>
      </ActionForm>
    </Dialog>
  );
}
