import type { ReactNode } from 'react';
import type { TripIssueHead } from '#shared/api/trip-briefs.ts';
import { writtenDate } from '#shared/written-dates.ts';
import { usePaging } from '#web/lib/address.ts';
import { tripBriefsApi } from '#web/lib/api/trip-briefs.ts';
import { useSteadyQuery } from '#web/lib/api.ts';
import { TextLink } from '#web/ui/buttons.tsx';
import { Card } from '#web/ui/card.tsx';
import { CellDetail, type Column, LoadedTable } from '#web/ui/data-table.tsx';
import { Page } from '#web/ui/page.tsx';
import { Note } from '../rows.tsx';

const COLUMNS: Column<TripIssueHead>[] = [
  {
    heading: 'Trip',
    look: 'title',
    cell: ({ id, name, number }) => (
      <>
        <TextLink inherit to={`/trip-briefs/${id}`}>
          {name}
        </TextLink>
        <CellDetail>Issue {number}</CellDetail>
      </>
    ),
  },
  { heading: 'Approved by', cell: ({ approvedBy }) => approvedBy },
  { heading: 'Issued by', look: 'dimmed', cell: ({ issuedBy }) => issuedBy },
  { heading: 'Issued (UTC)', look: 'date', width: '10rem', cell: ({ issuedAt }) => writtenDate(issuedAt) },
];

export function IssuedTripBriefsPage(): ReactNode {
  const paging = usePaging(25);
  const query = useSteadyQuery(['trip-brief', 'list', paging.range], () => tripBriefsApi.list(paging.range));
  return (
    <Page title="Issued Trip Briefs" back={{ label: 'Back to Trips', to: '/watchlist/trips' }}>
      <Card>
        <LoadedTable
          query={query}
          what="the issued briefs"
          label="Issued trip briefs"
          columns={COLUMNS}
          paging={paging}
          empty={<Note>None yet. Open a trip’s brief in the watchlist, and choose Issue.</Note>}
        />
      </Card>
    </Page>
  );
}
