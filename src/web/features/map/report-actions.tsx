import { Button, Group } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { api } from '#web/lib/api.ts';
import { ignoreSecondClick } from '#web/lib/forms/second-click.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { useSession } from '#web/lib/use-session.ts';
import { showNotice } from '#web/ui/notice.tsx';
import type { ReportedEvent } from './report-values.ts';
import { useRereadEvents } from './use-map-events.ts';

export interface ReportHandlers {
  onCorrect?: (event: ReportedEvent) => void;
  onWithdrawn: () => void;
}

/** Anyone may correct a staff report. Its reporter or an admin may withdraw it. */
export function ReportActions({
  event,
  onCorrect,
  onWithdrawn,
}: ReportHandlers & { event: ReportedEvent }): ReactElement {
  const user = useSession().data?.user;
  const rereadEvents = useRereadEvents();
  const [isAsking, setAsking] = useState(false);
  const withdrawal = useAction({
    send: () => api.withdrawReport(event.id),
    onSuccess: () => {
      onWithdrawn();
      showNotice({ message: 'Report withdrawn.' });
      return rereadEvents();
    },
  });

  function withdraw(): void {
    // The second half of a double click is no answer to the question.
    ignoreSecondClick();
    if (isAsking) withdrawal.mutate();
    else setAsking(true);
  }

  return (
    <>
      <Group gap={8} mt={10}>
        <Button variant="default" size="xs" disabled={!onCorrect} onClick={() => onCorrect?.(event)}>
          Correct
        </Button>
        {(user?.role === 'admin' || user?.email === event.reportedBy) && (
          <Button
            variant="default"
            size="xs"
            c={isAsking ? 'var(--wf-error)' : undefined}
            disabled={withdrawal.isPending}
            onClick={withdraw}
          >
            {isAsking ? 'Withdraw for good?' : 'Withdraw'}
          </Button>
        )}
      </Group>
      {withdrawal.error && <p role="alert">Failed to withdraw the report. {withdrawal.error.message}</p>}
    </>
  );
}
