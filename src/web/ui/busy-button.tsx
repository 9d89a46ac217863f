import { Button, type ButtonProps, type ElementProps, Loader } from '@mantine/core';
import type { ReactNode } from 'react';

interface BusyButtonProps extends ButtonProps, ElementProps<'button', keyof ButtonProps> {
  busy: boolean;
}

/** Ignores presses while its work goes on. Mantine's `loading` disables the button, which drops the keyboard's focus. */
export function BusyButton({ busy, leftSection, onClick, ...button }: BusyButtonProps): ReactNode {
  return (
    <Button
      {...button}
      aria-disabled={busy}
      leftSection={busy ? <Loader size={14} color="currentColor" aria-hidden /> : leftSection}
      onClick={busy ? (event) => event.preventDefault() : onClick}
    />
  );
}
