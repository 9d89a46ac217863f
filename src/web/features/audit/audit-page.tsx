import { Group, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { AuditEntry, AuditFilter } from '#shared/api/audit.ts';
import { cut } from '#shared/text.ts';
import { writtenSecond } from '#shared/written-dates.ts';
import { useAddressState, usePaging } from '#web/lib/address.ts';
import { api, useSteadyQuery } from '#web/lib/api.ts';
import { Badge } from '#web/ui/badges.tsx';
import { DownloadButton, SmallButton } from '#web/ui/buttons.tsx';
import { Card } from '#web/ui/card.tsx';
import { Picker } from '#web/ui/choices.tsx';
import { CellDetail, type Column, LoadedTable } from '#web/ui/data-table.tsx';
import { TextFilter } from '#web/ui/filters.tsx';
import { Page } from '#web/ui/page.tsx';
import { Empty } from '#web/ui/states.tsx';

type Area = AuditEntry['area'];

const AREA_LABELS: Record<Area, string> = {
  'sign-in': 'Sign-in',
  account: 'Account',
  article: 'Article',
  watch: 'Watchlist',
  alert: 'Alert',
  feed: 'Feed',
  import: 'Import',
  export: 'Export',
  admin: 'Admin',
};

type ChangeFilter = (changes: Partial<Record<keyof AuditFilter, string>>) => void;

function isArea(text: string): text is Area {
  return Object.hasOwn(AREA_LABELS, text);
}

function dayOf(text: string | null): string | undefined {
  return text && /^\d{4}-\d{2}-\d{2}$/.test(text) ? text : undefined;
}

function useAuditFilter(): [AuditFilter, ChangeFilter] {
  const [parameters, change] = useAddressState();
  const area = parameters.get('area') ?? '';
  const filter = {
    q: parameters.get('q') || undefined,
    area: isArea(area) ? area : undefined,
    from: dayOf(parameters.get('from')),
    to: dayOf(parameters.get('to')),
  };
  return [filter, (changes) => change({ ...changes, page: undefined })];
}

const AREAS = [
  { value: '', label: 'All' },
  ...Object.entries(AREA_LABELS).map(([value, label]) => ({ value, label })),
];
const DAYS = [
  ['from', 'From (UTC)'],
  ['to', 'To (UTC)'],
] as const;

function AuditFilters({ filter, change }: { filter: AuditFilter; change: ChangeFilter }): ReactNode {
  return (
    <Group gap="sm" align="flex-end" px="md" py="sm">
      <TextFilter text={filter.q ?? ''} onChange={(q) => change({ q })} />
      <Picker
        label="Area"
        w="9.5rem"
        data={AREAS}
        value={filter.area}
        onChange={(area) => change({ area })}
      />
      <Group gap="sm" wrap="nowrap">
        {DAYS.map(([name, label]) => (
          <TextInput
            key={name}
            type="date"
            label={label}
            w="9.5rem"
            max="9999-12-31"
            value={filter[name] ?? ''}
            onChange={(event) => change({ [name]: event.currentTarget.value })}
          />
        ))}
      </Group>
    </Group>
  );
}

const ROWS_PER_PAGE = 50;

/** A pushed batch lists its titles, and would fill the screen. */
const LONGEST_IN_SIGHT = 300;

function What({ action, target }: AuditEntry): ReactNode {
  const [isWhole, setWhole] = useState(false);
  return (
    <>
      {action}
      <CellDetail>{isWhole ? target : cut(target, LONGEST_IN_SIGHT)}</CellDetail>
      {target.length > LONGEST_IN_SIGHT && (
        <SmallButton mt={4} aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
          {isWhole ? 'Show less' : 'Show all'}
        </SmallButton>
      )}
    </>
  );
}

const COLUMNS: Column<AuditEntry>[] = [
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
  const record = useSteadyQuery(['audit', filter, paging.range], () =>
    api.audit({ ...filter, ...paging.range }),
  );
  const exportLink = <DownloadButton href={api.auditExportAddress(filter)}>Export CSV</DownloadButton>;

  return (
    <Page title="Audit" subtitle="Who did what, when and from where. Newest first." actions={exportLink}>
      <Card>
        <AuditFilters filter={filter} change={change} />
        <LoadedTable
          query={record}
          what="the record"
          label="Audit record"
          columns={COLUMNS}
          paging={paging}
          empty={<Empty message="No entry matches these filters." />}
        />
      </Card>
    </Page>
  );
}
