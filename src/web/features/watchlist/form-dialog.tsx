import { Button, Modal } from '@mantine/core';
import type { ReactNode, SubmitEvent } from 'react';
import { BusyButton } from '#web/ui/busy-button.tsx';
import { InlineError } from '#web/ui/states.tsx';
import { useReturnFocus } from '#web/ui/use-return-focus.ts';
import classes from './watchlist.module.css';

interface Props {
  title: string;
  wide: boolean;
  /** The label of the button that submits. Without one there is nothing to submit. */
  action?: string;
  mutation: { mutate: () => void; isPending: boolean; error: Error | null };
  /** Escape would throw typed text away, so then only Cancel closes it. */
  holdsText?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is mounted. */
export function FormDialog({
  title,
  wide,
  action,
  mutation,
  holdsText,
  onClose,
  children,
}: Props): ReactNode {
  useReturnFocus();

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (action && !mutation.isPending) mutation.mutate();
  }

  return (
    <Modal.Root
      opened
      onClose={onClose}
      size={wide ? '64rem' : 'md'}
      xOffset="0.5rem"
      closeOnClickOutside={false}
      closeOnEscape={!holdsText}
    >
      <Modal.Overlay />
      <Modal.Content>
        <form className={classes.dialog} onSubmit={submit}>
          <Modal.Title fw={650} lh={1.3}>
            {title}
          </Modal.Title>
          {children}
          <div className={classes.foot}>
            {mutation.error && <InlineError message={mutation.error.message} />}
            <Button variant="default" onClick={onClose}>
              Cancel
            </Button>
            {action && (
              <BusyButton type="submit" busy={mutation.isPending}>
                {action}
              </BusyButton>
            )}
          </div>
        </form>
      </Modal.Content>
    </Modal.Root>
  );
}
