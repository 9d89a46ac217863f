import {
  Button,
  Group,
  ModalBase,
  ModalBaseBody,
  ModalBaseContent,
  ModalBaseOverlay,
  ModalBaseTitle,
} from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { type ReactNode, useEffect, useId, useLayoutEffect, useState } from 'react';
import { ignoreSecondClick } from '#web/lib/forms/second-click.ts';
import { costOfLeaving, DialogId } from '#web/lib/forms/unsaved.ts';
import classes from './dialog.module.css';

/** Mantine returns the focus when a dialog closes, but not when it is unmounted while open. */
export function useReturnFocus(): void {
  const [opener] = useState(document.activeElement);
  useEffect(
    () => () => {
      if (document.activeElement !== document.body) return;
      // The dialog may have deleted the row that opened it.
      const target = opener?.isConnected ? opener : document.querySelector('main');
      if (target instanceof HTMLElement) target.focus({ preventScroll: true });
    },
    [opener],
  );
}

const CAPTURE = { capture: true };

/** From the lowest to the one on top, which alone answers Escape. */
let openDialogs: string[] = [];

export interface DialogProps {
  title: string;
  size?: 'small' | 'medium' | 'large';
  /** For when closing would lose a secret that can't be shown again. */
  ignoresEscape?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is mounted. */
export function Dialog({ title, size = 'small', ignoresEscape, onClose, children }: DialogProps): ReactNode {
  const id = useId();
  const [cost, setCost] = useState<string>();
  useReturnFocus();

  useLayoutEffect(() => {
    // A double click on Delete must not also confirm the dialog that it opens.
    ignoreSecondClick();
    openDialogs.push(id);
    return () => {
      openDialogs = openDialogs.filter((other) => other !== id);
    };
  }, [id]);

  function closeOnEscape(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || event.isComposing || event.defaultPrevented) return;
    if (ignoresEscape || openDialogs.at(-1) !== id) return;
    // Mantine marks a field whose open list Escape should close.
    if (event.target instanceof Element && event.target.matches('[data-mantine-stop-propagation=true]'))
      return;
    event.preventDefault();
    const lost = costOfLeaving(id);
    if (lost) setCost(lost);
    else onClose();
  }
  useWindowEvent('keydown', closeOnEscape, CAPTURE);

  // Mantine's `Modal` imports its scroll area and Floating UI, which would add 20 kB to what every visitor loads.
  return (
    <ModalBase opened withinPortal lockScroll trapFocus returnFocus onClose={onClose}>
      <ModalBaseOverlay />
      <ModalBaseContent className={classes.dialog} data-size={size} innerProps={{ className: classes.frame }}>
        <div className={classes.content}>
          <ModalBaseTitle fw={650} lh={1.3}>
            {title}
          </ModalBaseTitle>
          <DialogId value={id}>{children}</DialogId>
        </div>
      </ModalBaseContent>
      {cost && <LeaveQuestion cost={cost} onLeave={onClose} onStay={() => setCost(undefined)} />}
    </ModalBase>
  );
}

interface LeaveQuestionProps {
  cost: string | undefined;
  onLeave: () => void;
  onStay: () => void;
}

export function LeaveQuestion({ cost, onLeave, onStay }: LeaveQuestionProps): ReactNode {
  return (
    <Dialog title="Leave without saving?" onClose={onStay}>
      <ModalBaseBody p={0}>{cost}</ModalBaseBody>
      <Group justify="flex-end" gap="xs">
        <Button variant="default" onClick={onStay} data-autofocus>
          Cancel
        </Button>
        <Button color="red" onClick={onLeave}>
          Leave
        </Button>
      </Group>
    </Dialog>
  );
}
