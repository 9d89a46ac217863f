import { useEffect, useState } from 'react';

/** Mantine returns the focus when a dialog closes, but not when it is unmounted while open. */
export function useReturnFocus(): void {
  const [opener] = useState(document.activeElement);
  useEffect(
    () => () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    },
    [opener],
  );
}
