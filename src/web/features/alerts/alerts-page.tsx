import { Box } from '@mantine/core';
import { skipToken, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { usePaging } from '#web/lib/address.ts';
import { hasStatus } from '#web/lib/api/request.ts';
import { api } from '#web/lib/api.ts';
import { LinkButton, TextLink } from '#web/ui/buttons.tsx';
import { Card } from '#web/ui/card.tsx';
import { Pager } from '#web/ui/data-table.tsx';
import { Page } from '#web/ui/page.tsx';
import { Empty, InlineError, Loaded, Loading } from '#web/ui/states.tsx';
import { POLL_MS } from './alert-bell.tsx';
import { InboxControls, type InboxView, useInboxView } from './inbox-view.tsx';
import { IncidentList } from './incident-list.tsx';

const CARDS_PER_PAGE = 50;
const LOADING = 'Loading alerts...';

function NoAlerts({ view }: { view: InboxView }): ReactNode {
  if (view.isFiltered) return <Empty message="No alerts match these filters." />;
  return (
    <Empty message={view.tab.id === 'all' ? 'No alerts.' : `No ${view.tab.id} alerts.`}>
      <TextLink to="/watchlist" size="sm">
        Choose what to watch
      </TextLink>
    </Empty>
  );
}

export function AlertsPage(): ReactNode {
  const view = useInboxView();
  const { linkedId } = view;
  const paging = usePaging(CARDS_PER_PAGE);
  const query = { ...view.filter, ...view.tab.filter, ...paging.range };

  const incidents = useQuery({
    queryKey: ['alerts', 'list', view.tab.id, query],
    queryFn: () => api.incidents(query),
    // While a tab loads, don't show another tab's cards.
    placeholderData: (cards, earlier) => (earlier?.queryKey[2] === view.tab.id ? cards : undefined),
    refetchInterval: POLL_MS,
  });
  const linked = useQuery({
    queryKey: ['alerts', 'incident', linkedId],
    queryFn: linkedId ? () => api.incident(linkedId) : skipToken,
    refetchInterval: POLL_MS,
  });
  const watchName = incidents.data?.items
    .flatMap(({ alerts }) => alerts)
    .find(({ watchId }) => watchId === view.filter.watchId)?.watchName;

  return (
    <Page
      title="Alerts"
      subtitle={
        <Box visibleFrom="sm">
          What affects our sites, trips, suppliers and products. Danger to people comes first.
        </Box>
      }
      actions={
        <LinkButton to="/watchlist" variant="default" visibleFrom="sm">
          Edit watchlist
        </LinkButton>
      }
    >
      {linked.error && (
        <InlineError
          message={
            hasStatus(linked.error, 404) ? 'The alert in this link no longer exists.' : linked.error.message
          }
        />
      )}
      <InboxControls view={view} watchName={watchName} />
      <Loaded query={incidents} loading={LOADING} failed="Failed to load alerts.">
        {({ items, total }) => (
          <>
            <IncidentList
              // Keyed by tab, not by page: emptying the last page turns to the previous one, and Undo must survive that.
              key={view.tab.id}
              stored={
                linked.data ? [linked.data, ...items.filter(({ id }) => id !== linked.data?.id)] : items
              }
              view={{ ...view, linkedId: linked.data?.id ?? linkedId }}
              // When a whole page has been handled, the next is on its way.
              empty={
                <Card>{total > items.length ? <Loading message={LOADING} /> : <NoAlerts view={view} />}</Card>
              }
            />
            <Pager paging={paging} total={total} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
