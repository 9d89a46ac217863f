import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { Alert, AlertChanges, AlertStatus } from '#shared/api/alerts.ts';
import { editAddress } from '#shared/articles/addresses.ts';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { api, useReread } from '#web/lib/api.ts';
import { useRefreshArticles } from '#web/lib/articles.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { ActionButton, SmallButton } from '#web/ui/buttons.tsx';
import { Picker } from '#web/ui/choices.tsx';
import { noticeFailure } from '#web/ui/notice.tsx';

export interface Actions {
  change(alerts: Alert[], changes: AlertChanges): void;
  writeNote(alerts: Alert[]): void;
  exclude(alert: Alert): void;
  toggle(alert: Alert): void;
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
        <SmallButton key={status} onClick={() => actions.change(alerts, { status })}>
          {verb}
        </SmallButton>
      ))}
      <SmallButton onClick={() => actions.writeNote(alerts)}>Note…</SmallButton>
      <Picker
        size="xs"
        w={168}
        aria-label="Assigned to"
        data={[
          ...(others.length > 0 ? [{ value: MIXED, label: 'Assign to…', disabled: true }] : []),
          { value: '', label: 'Unassigned' },
          ...emails,
        ]}
        value={others.length > 0 ? MIXED : assignee}
        onChange={(email) => actions.change(alerts, { assignee: email || null })}
      />
    </>
  );
}

/** The same request creates the draft or, if it exists already, returns it. */
export function AdvisoryButton({ alert }: { alert: Alert }): ReactNode {
  const navigate = useNavigate();
  const rereadAlerts = useReread('alerts');
  const refreshArticles = useRefreshArticles();
  const draft = useAction({
    send: () => api.draftAdvisory(alert.id),
    async onSuccess({ advisoryId }) {
      await refreshArticles();
      if (advisoryId) await navigate(editAddress(ARTICLE_KINDS.advisoryArticles, advisoryId));
      await rereadAlerts();
    },
    onError: noticeFailure('The advisory could not be opened.'),
  });
  return (
    <ActionButton variant="default" size="xs" action={draft}>
      {alert.advisoryId ? 'Open advisory' : 'Draft advisory'}
    </ActionButton>
  );
}
