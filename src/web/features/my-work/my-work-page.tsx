import { Text } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Flaw } from '#shared/api/flaws.ts';
import type { Incident } from '#shared/api/incidents.ts';
import type { Page as PageOf } from '#shared/api/replies.ts';
import type { WorkItem, WorkList } from '#shared/api/review.ts';
import { viewAddress } from '#shared/articles/addresses.ts';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { flawAddress, stateLabel } from '#shared/flaws.ts';
import { incidentAddress } from '#shared/incidents.ts';
import { writtenDate, writtenDay } from '#shared/written-dates.ts';
import { type Paging, usePaging } from '#web/lib/address.ts';
import { flawsApi } from '#web/lib/api/flaws.ts';
import { api, useSteadyQuery } from '#web/lib/api.ts';
import { formatTitle, reasonUnderTitle } from '#web/lib/format.ts';
import { useSession } from '#web/lib/session.ts';
import { Badge, LevelBadge } from '#web/ui/badges.tsx';
import { RowButton } from '#web/ui/buttons.tsx';
import { Card } from '#web/ui/card.tsx';
import { CellDetail, type Column, LoadedTable } from '#web/ui/data-table.tsx';
import { Page } from '#web/ui/page.tsx';

const ROWS_PER_PAGE = 10;

interface WorkCardProps<Row> {
  title: string;
  empty: string;
  columns: Column<Row>[];
  paging: Paging;
  query: UseQueryResult<PageOf<Row>>;
}

function WorkCard<Row extends { id: string | number }>({
  title,
  empty,
  ...table
}: WorkCardProps<Row>): ReactNode {
  const nothing = (
    <Text fz={13} c="dimmed" px="md" py="sm">
      {empty}
    </Text>
  );
  return (
    <Card title={title}>
      <LoadedTable {...table} label={title} what={title.toLowerCase()} empty={nothing} />
    </Card>
  );
}

function dateColumn(
  heading: string,
  dateOf: (item: WorkItem) => string | null | undefined,
): Column<WorkItem> {
  return { heading, look: 'date', width: '9.5rem', cell: (item) => writtenDate(dateOf(item) ?? '') };
}

function personColumn(heading: string, cell: Column<WorkItem>['cell']): Column<WorkItem> {
  return { heading, look: 'dimmed', width: '26%', cell };
}

const SENT = dateColumn('Sent', ({ review }) => review?.requestedAt);

const LISTS: Record<WorkList, Omit<WorkCardProps<WorkItem>, 'paging' | 'query'>> = {
  'to-review': {
    title: 'Waiting for my review',
    empty: 'Nobody is waiting for you.',
    columns: [personColumn('From', ({ review }) => review?.requestedBy), SENT],
  },
  sent: {
    title: 'Sent for review',
    empty: 'You have nothing in review.',
    columns: [
      personColumn('With', ({ review }) =>
        review?.state === 'returned' ? (
          <Badge tone="warning">Sent back to you</Badge>
        ) : (
          (review?.reviewer ?? 'Any colleague')
        ),
      ),
      SENT,
    ],
  },
  drafts: {
    title: 'My drafts',
    empty: 'You have no other drafts.',
    columns: [dateColumn('Updated', ({ updatedAt }) => updatedAt)],
  },
  overdue: {
    title: 'Past their review-by date',
    empty:
      "No article is past its date. Set one under Marking, Countries and References in an article's form.",
    columns: [
      personColumn('Author', ({ author }) => author),
      dateColumn('Review by', ({ reviewDueOn }) => reviewDueOn),
    ],
  },
};

const TITLE: Column<WorkItem> = {
  heading: 'Title',
  look: 'title',
  cell: ({ title, collection }) => (
    <>
      {formatTitle(title)}
      <CellDetail>{ARTICLE_KINDS[collection].noun}</CellDetail>
    </>
  ),
};

const VIEW: Column<WorkItem> = {
  heading: 'Actions',
  look: 'action',
  width: '6rem',
  cell: ({ collection, articleId, subSection }) => (
    <RowButton to={viewAddress(ARTICLE_KINDS[collection], articleId, subSection)}>View</RowButton>
  ),
};

function Articles({ list }: { list: WorkList }): ReactNode {
  const paging = usePaging(ROWS_PER_PAGE, list);
  const query = useSteadyQuery(['articles', 'my work', list, paging.range], () =>
    api.myWork(list, paging.range),
  );
  const { columns, ...words } = LISTS[list];
  return <WorkCard {...words} columns={[TITLE, ...columns, VIEW]} paging={paging} query={query} />;
}

const INCIDENT_COLUMNS: Column<Incident>[] = [
  {
    heading: 'Incident',
    look: 'title',
    cell: ({ title, reason }) => (
      <>
        {formatTitle(title)}
        <CellDetail>{reasonUnderTitle(reason, title)}</CellDetail>
      </>
    ),
  },
  { heading: 'Level', width: '9.5rem', cell: ({ level }) => <LevelBadge level={level} /> },
  {
    heading: 'Actions',
    look: 'action',
    width: '6rem',
    cell: ({ id }) => <RowButton to={incidentAddress(id)}>View</RowButton>,
  },
];

function AssignedIncidents(): ReactNode {
  const paging = usePaging(ROWS_PER_PAGE, 'alerts');
  const filter = { assignee: useSession().data?.user?.email, status: 'open', ...paging.range };
  const query = useSteadyQuery(['alerts', 'mine', filter], () => api.incidents(filter));
  const words = { title: 'Incidents assigned to me', empty: 'No open incident is assigned to you.' };
  return <WorkCard {...words} columns={INCIDENT_COLUMNS} paging={paging} query={query} />;
}

const FLAW_COLUMNS: Column<Flaw & { id: string }>[] = [
  {
    heading: 'Vulnerability',
    look: 'title',
    cell: ({ cve, name }) => (
      <>
        {cve}
        <CellDetail>{name}</CellDetail>
      </>
    ),
  },
  { heading: 'State', look: 'dimmed', width: '26%', cell: stateLabel },
  {
    heading: 'Due',
    look: 'dimmed',
    width: '11rem',
    cell: ({ dueDate, overdue }) =>
      dueDate && (overdue ? <Badge tone="error">Overdue: {writtenDay(dueDate)}</Badge> : writtenDay(dueDate)),
  },
  {
    heading: 'Actions',
    look: 'action',
    width: '6rem',
    cell: ({ cve }) => <RowButton to={flawAddress(cve)}>View</RowButton>,
  },
];

/** One that is marked as affected is no longer an open incident, but it is still work. */
function OwnFlaws(): ReactNode {
  const paging = usePaging(ROWS_PER_PAGE, 'flaws');
  const filter = { owner: useSession().data?.user?.email, ...paging.range };
  const query = useSteadyQuery(['alerts', 'my flaws', filter], async () => {
    const { items, total } = await flawsApi.list(filter);
    return { items: items.map((flaw) => ({ ...flaw, id: flaw.cve })), total };
  });
  const words = { title: 'My vulnerabilities', empty: 'No vulnerability is waiting for you.' };
  return <WorkCard {...words} columns={FLAW_COLUMNS} paging={paging} query={query} />;
}

export function MyWorkPage(): ReactNode {
  return (
    <Page title="My Work" subtitle="What is waiting for you, and what you have under way.">
      <Articles list="to-review" />
      <AssignedIncidents />
      <OwnFlaws />
      <Articles list="sent" />
      <Articles list="drafts" />
      <Articles list="overdue" />
    </Page>
  );
}
