import { type ButtonProps, Paper } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ChannelKind, Delivery, HookKind, Outcome, Topic } from '#shared/api/delivery.ts';
import { DEFAULT_TLP, isWithin, type Tlp } from '#shared/tlp.ts';
import { writtenDate, writtenUtc } from '#shared/written-dates.ts';
import { usePaging } from '#web/lib/address.ts';
import { api, useReread, useSteadyQuery } from '#web/lib/api.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { ActionButton } from '#web/ui/buttons.tsx';
import { Card } from '#web/ui/card.tsx';
import { CellDetail, type Column, LoadedTable } from '#web/ui/data-table.tsx';
import { DeliveryBadge } from '#web/ui/delivery-badge.tsx';
import { noticeFailure, showNotice } from '#web/ui/notice.tsx';
import { Empty } from '#web/ui/states.tsx';

export const KIND_LABELS: Record<ChannelKind, string> = {
  email: 'Email',
  slack: 'Slack',
  teams: 'Teams',
  webhook: 'Webhook',
};

export const ADDRESS_HINTS: Record<HookKind, string> = {
  slack: 'The incoming webhook of a Slack app.',
  teams: 'From a workflow that starts "When a Teams webhook request is received".',
  webhook: 'Your own receiver. It gets signed JSON by POST.',
};

const TOPIC_LABELS: Record<Topic, string> = {
  alerts: 'Alerts',
  corrections: 'Withdrawn alerts',
  assignments: 'Assigned alerts',
  escalations: 'Escalation',
  articles: 'Articles',
  notices: 'Reviews and comments',
  indicators: 'Shared indicators',
  digest: 'Daily summary',
  brief: 'Daily Brief',
  issue: 'Issued brief',
  test: 'Test',
};

export function carriesAlerts(ceiling: Tlp): boolean {
  return isWithin(DEFAULT_TLP, ceiling);
}

/** Explains a setting's effect. Screen readers announce it when it changes. */
export function Explanation({ children }: { children: ReactNode }): ReactNode {
  return (
    <Paper role="status" p="sm" fz={13} bg="var(--wf-accent-soft)">
      {children}
    </Paper>
  );
}

interface TestButtonProps extends ButtonProps {
  send: () => Promise<Outcome>;
}

export function TestButton({ send, ...button }: TestButtonProps): ReactNode {
  const rereadLog = useReread(['delivery', 'log']);
  const test = useAction({
    send: () => send().finally(rereadLog),
    onSuccess: ({ status, accepted, outcome }) =>
      showNotice(
        status === 'sent'
          ? {
              message: accepted ? 'The test was accepted. Check that it arrived.' : 'The test was sent.',
              seconds: 4,
            }
          : { message: `The test failed. ${outcome}`, failed: true },
      ),
    onError: noticeFailure('The test failed.'),
  });
  return <ActionButton variant="default" {...button} action={test} />;
}

const ROWS_PER_PAGE = 20;
const POLL_MS = 5000;

function Details({ outcome, attempts, dueAt }: Delivery): ReactNode {
  const notes = [attempts > 1 && `${attempts} attempts`, dueAt && `Due ${writtenUtc(dueAt)}`].filter(Boolean);
  return (
    <>
      {outcome}
      <CellDetail>{notes.join(' · ')}</CellDetail>
    </>
  );
}

const COLUMNS: Column<Delivery>[] = [
  { heading: 'Queued (UTC)', width: '9.5rem', look: 'date', cell: (row) => writtenDate(row.createdAt) },
  { heading: 'To', width: '22%', look: 'title', cell: (row) => row.recipient ?? row.channelName },
  { heading: 'Message', width: '8.5rem', cell: (row) => TOPIC_LABELS[row.topic] },
  { heading: 'Status', width: '6.5rem', cell: (row) => <DeliveryBadge {...row} /> },
  { heading: 'Details', cell: (row) => <Details {...row} /> },
];

/** The last 30 days: the user's own emails, or everything. */
export function DeliveryLog({ scope }: { scope: 'own' | 'all' }): ReactNode {
  const paging = usePaging(ROWS_PER_PAGE);
  const title = scope === 'own' ? 'Your emails' : 'Delivery log';
  const log = useSteadyQuery(
    ['delivery', 'log', scope, paging.range],
    () => (scope === 'own' ? api.ownDeliveries(paging.range) : api.deliveries(paging.range)),
    POLL_MS,
  );
  const empty = <Empty message="Nothing has been sent in the last 30 days." />;
  return (
    <Card title={title}>
      <LoadedTable query={log} what="the log" label={title} columns={COLUMNS} paging={paging} empty={empty} />
    </Card>
  );
}
