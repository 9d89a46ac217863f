import { Button } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { AuditEntry } from '#shared/api/audit.ts';
import { writtenSecond } from '#shared/written-dates.ts';
import { api } from '#web/lib/api.ts';
import { usePaging } from '#web/lib/use-paging.ts';
import { Badge } from '#web/ui/badge.tsx';
import { Card } from '#web/ui/card.tsx';
import { CellDetail, type Column, DataTable } from '#web/ui/data-table.tsx';
import { Page } from '#web/ui/page.tsx';
import { Pager } from '#web/ui/pager.tsx';
import { Empty, Loaded } from '#web/ui/states.tsx';
import { AuditFilters } from './audit-filters.tsx';
import { AREA_LABELS, useAuditFilter } from './use-audit-filter.ts';

const ROWS_PER_PAGE = 50;

type Row = Omit<AuditEntry, 'id'> & { id: string };

function What({ action, target }: Row): ReactNode {
  return (
    <>
      {action}
      <CellDetail>{target}</CellDetail>
    </>
  );
}

const COLUMNS: Column<Row>[] = [
  {
    heading: 'Time (UTC)',
    width: '11.5rem',
    look: 'date',
    cell: ({ at }) => writtenSecond(at),
  },
  { heading: 'Area', width: '7rem', cell: ({ area }) => <Badge>{AREA_LABELS[area]}</Badge> },
  { heading: 'What', look: 'title', cell: (row) => <What {...row} /> },
  { heading: 'Who', width: '24%', cell: ({ who }) => who },
  { heading: 'Address', width: '9.5rem', look: 'date', cell: ({ address }) => address },
];

export function AuditPage(): ReactNode {
  const [filter, change] = useAuditFilter();
  const paging = usePaging(ROWS_PER_PAGE);
  const record = useQuery({
    queryKey: ['audit', filter, paging.range],
    queryFn: () => api.audit({ ...filter, ...paging.range }),
    placeholderData: keepPreviousData,
  });
  const exportLink = (
    <Button
      component="a"
      href={api.auditExportAddress(filter)}
      download
      variant="default"
      leftSection={<IconDownload size={16} aria-hidden />}
    >
      Export CSV
    </Button>
  );

  return (
    <Page title="Audit" subtitle="Who did what, when and from where. Newest first." actions={exportLink}>
      <Card>
        <AuditFilters filter={filter} change={change} />
        <Loaded query={record} loading="Loading the record..." failed="Failed to load the record.">
          {({ items, total }) =>
            total === 0 ? (
              <Empty message="No entry matches these filters." />
            ) : (
              <>
                <DataTable
                  label="Audit record"
                  columns={COLUMNS}
                  rows={items.map((entry) => ({ ...entry, id: String(entry.id) }))}
                />
                <Pager paging={paging} total={total} />
              </>
            )
          }
        </Loaded>
      </Card>
    </Page>
  );
}
