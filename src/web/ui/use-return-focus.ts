import { useEffect, useState } from 'react';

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
