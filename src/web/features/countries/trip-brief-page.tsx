import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { hasStatus } from '#web/lib/api/request.ts';
import { api } from '#web/lib/api.ts';
import { Card } from '#web/ui/card.tsx';
import { Page } from '#web/ui/page.tsx';
import { PrintButton } from '#web/ui/print-button.tsx';
import { PrintFrame } from '#web/ui/print-frame.tsx';
import { Failure, Loaded } from '#web/ui/states.tsx';
import { TlpLabel } from '#web/ui/tlp-label.tsx';
import { TripBriefSections } from './trip-brief.tsx';

const BACK = { label: 'Back to Trips', to: '/watchlist/trips' };

export function TripBriefPage(): ReactNode {
  const { id = '' } = useParams();
  const query = useQuery({ queryKey: ['trip-brief', id], queryFn: () => api.tripBrief(id) });

  if (hasStatus(query.error, 404)) {
    return (
      <Page title="Trip Brief" back={BACK}>
        <Card>
          <Failure message="Trip not found." />
        </Card>
      </Page>
    );
  }
  return (
    <Page
      title={query.data ? `Trip Brief: ${query.data.trip.traveller}` : 'Trip Brief'}
      back={BACK}
      actions={
        query.data && (
          <>
            <TlpLabel tlp={query.data.tlp} />
            <PrintButton />
          </>
        )
      }
    >
      <Loaded query={query} loading="Loading trip brief..." failed="Failed to load the trip brief.">
        {(brief) => (
          <PrintFrame label="Trip Brief" tlp={brief.tlp}>
            <TripBriefSections brief={brief} />
          </PrintFrame>
        )}
      </Loaded>
    </Page>
  );
}
