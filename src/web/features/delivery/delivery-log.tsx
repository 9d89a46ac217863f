import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Delivery } from '#shared/api/delivery.ts';
import { writtenDate, writtenUtc } from '#shared/written-dates.ts';
import { api } from '#web/lib/api.ts';
import { usePaging } from '#web/lib/use-paging.ts';
import { Badge } from '#web/ui/badge.tsx';
import { Card } from '#web/ui/card.tsx';
import { CellDetail, type Column, DataTable } from '#web/ui/data-table.tsx';
import { Pager } from '#web/ui/pager.tsx';
import { Empty, Loaded } from '#web/ui/states.tsx';
import { TOPIC_LABELS } from './wording.ts';

const ROWS_PER_PAGE = 20;
const POLL_MS = 5000;

function Status({ status, accepted, outcome }: Delivery): ReactNode {
  if (status === 'sent') return <Badge tone="success">{accepted ? 'Accepted' : 'Sent'}</Badge>;
  if (status === 'failed') return <Badge tone="error">Failed</Badge>;
  if (status === 'dropped') return <Badge>Dropped</Badge>;
  return outcome ? <Badge tone="warning">Retrying</Badge> : <Badge>Waiting</Badge>;
}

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
  { heading: 'Status', width: '6.5rem', cell: (row) => <Status {...row} /> },
  { heading: 'Details', cell: (row) => <Details {...row} /> },
];

/** The last 30 days: the user's own emails, or everything. */
export function DeliveryLog({ scope }: { scope: 'own' | 'all' }): ReactNode {
  const paging = usePaging(ROWS_PER_PAGE);
  const title = scope === 'own' ? 'Your emails' : 'Delivery log';
  const log = useQuery({
    queryKey: ['delivery', 'log', scope, paging.range],
    queryFn: () => (scope === 'own' ? api.ownDeliveries(paging.range) : api.deliveries(paging.range)),
    placeholderData: keepPreviousData,
    refetchInterval: POLL_MS,
  });
  return (
    <Card title={title}>
      <Loaded query={log} loading="Loading the log..." failed="Failed to load the log.">
        {({ items, total }) =>
          total === 0 ? (
            <Empty message="Nothing has been sent in the last 30 days." />
          ) : (
            <>
              <DataTable label={title} columns={COLUMNS} rows={items} />
              <Pager paging={paging} total={total} />
            </>
          )
        }
      </Loaded>
    </Card>
  );
}
