import { useWindowEvent } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { Outlet, useBlocker } from 'react-router';
import { costOfLeaving } from '#web/lib/forms/unsaved.ts';
import { LeaveQuestion } from '#web/ui/dialog.tsx';

/** Asks before any changed form is left, inside the app or out of it. The router allows only one blocker. */
export function LeaveGuard(): ReactNode {
  const blocker = useBlocker(
    ({ currentLocation, nextLocation }) =>
      currentLocation.pathname !== nextLocation.pathname && Boolean(costOfLeaving()),
  );
  useWindowEvent('beforeunload', (event) => {
    if (costOfLeaving()) event.preventDefault();
  });

  return (
    <>
      <Outlet />
      {blocker.state === 'blocked' && (
        <LeaveQuestion cost={costOfLeaving()} onLeave={blocker.proceed} onStay={blocker.reset} />
      )}
    </>
  );
}
