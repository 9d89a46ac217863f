import { Button } from '@mantine/core';
import { IconPrinter } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { hasStatus } from '#web/lib/api/request.ts';
import { api } from '#web/lib/api.ts';
import { Page } from '#web/ui/page.tsx';
import { PrintFrame } from '#web/ui/print-frame.tsx';
import { Loaded } from '#web/ui/states.tsx';
import { TlpLabel } from '#web/ui/tlp-label.tsx';
import { TripBriefSections } from './trip-brief.tsx';

export function TripBriefPage(): ReactNode {
  const { id = '' } = useParams();
  const query = useQuery({ queryKey: ['trip-brief', id], queryFn: () => api.tripBrief(id), gcTime: 0 });
  const failed = hasStatus(query.error, 404) ? 'Trip not found.' : 'Failed to load the trip brief.';

  return (
    <Page
      title={query.data ? `Trip Brief: ${query.data.trip.traveller}` : 'Trip Brief'}
      back={{ label: 'Trips', to: '/watchlist/trips' }}
      actions={
        query.data && (
          <>
            <TlpLabel tlp={query.data.tlp} />
            <Button leftSection={<IconPrinter size={16} aria-hidden />} onClick={() => window.print()}>
              Print
            </Button>
          </>
        )
      }
    >
      <Loaded query={query} loading="Loading trip brief..." failed={failed}>
        {(brief) => (
          <PrintFrame label="Trip brief" tlp={brief.tlp}>
            <TripBriefSections brief={brief} />
          </PrintFrame>
        )}
      </Loaded>
    </Page>
  );
}
