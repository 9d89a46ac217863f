import { Modal } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './dialog.module.css';
import { useReturnFocus } from './use-return-focus.ts';

const WIDTHS = { small: '30rem', medium: '39rem', large: '64rem' };

interface DialogProps {
  title: string;
  size?: keyof typeof WIDTHS;
  /** For when closing would lose typed text, or a secret that can't be shown again. */
  ignoresEscape?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is mounted. */
export function Dialog({ title, size = 'small', ignoresEscape, onClose, children }: DialogProps): ReactNode {
  useReturnFocus();

  return (
    <Modal.Root
      opened
      onClose={onClose}
      closeOnClickOutside={false}
      closeOnEscape={!ignoresEscape}
      size={WIDTHS[size]}
      xOffset="0.5rem"
      // A large one grows as it is filled in, which would move its fields under the pointer.
      centered={size !== 'large'}
    >
      <Modal.Overlay />
      <Modal.Content classNames={{ content: classes.dialog }}>
        <div className={classes.content} data-size={size}>
          <Modal.Title fw={650} lh={1.3}>
            {title}
          </Modal.Title>
          {children}
        </div>
      </Modal.Content>
    </Modal.Root>
  );
}
