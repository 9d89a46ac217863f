import { Button, NativeSelect } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Alert, AlertChanges, AlertStatus } from '#shared/api/alerts.ts';
import { api } from '#web/lib/api.ts';

export interface Actions {
  change(alerts: Alert[], changes: AlertChanges): void;
  writeNote(alerts: Alert[]): void;
}

const VERBS: [AlertStatus, string][] = [
  ['open', 'Reopen'],
  ['confirmed', 'Confirm'],
  ['dismissed', 'Dismiss'],
];
const MIXED = 'mixed';

/** What can be done to one alert or to a selection alike. */
export function AlertActions({ alerts, actions }: { alerts: Alert[]; actions: Actions }): ReactNode {
  const { data } = useQuery({ queryKey: ['assignees'], queryFn: api.alertAssignees, staleTime: 60_000 });
  const [assignee = '', ...others] = new Set(alerts.map((alert) => alert.assignee ?? ''));
  const emails = new Set([...(data?.items ?? []), assignee].filter(Boolean));

  return (
    <>
      {VERBS.filter(([status]) => alerts.some((alert) => alert.status !== status)).map(([status, verb]) => (
        <Button key={status} variant="default" size="xs" onClick={() => actions.change(alerts, { status })}>
          {verb}
        </Button>
      ))}
      <Button variant="default" size="xs" onClick={() => actions.writeNote(alerts)}>
        Note…
      </Button>
      <NativeSelect
        size="xs"
        w={168}
        aria-label="Assigned to"
        data={[
          ...(others.length > 0 ? [{ value: MIXED, label: 'Assign to…', disabled: true }] : []),
          { value: '', label: 'Unassigned' },
          ...emails,
        ]}
        value={others.length > 0 ? MIXED : assignee}
        onChange={(event) => actions.change(alerts, { assignee: event.currentTarget.value || null })}
      />
    </>
  );
}
