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
import { AlertList } from './alert-list.tsx';
import { InboxFilters, InboxTabs, type InboxView, useInboxView } from './inbox-view.tsx';

const ROWS_PER_PAGE = 50;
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
  const paging = usePaging(ROWS_PER_PAGE);
  const query = { ...view.filter, ...view.tab.filter, ...paging.range };

  const alerts = useQuery({
    queryKey: ['alerts', 'list', view.tab.id, query],
    queryFn: () => api.alerts(query),
    // While a tab loads, don't show another tab's rows.
    placeholderData: (rows, earlier) => (earlier?.queryKey[2] === view.tab.id ? rows : undefined),
    refetchInterval: POLL_MS,
  });
  const linked = useQuery({
    queryKey: ['alerts', 'one', linkedId],
    queryFn: linkedId ? () => api.alert(linkedId) : skipToken,
  });

  return (
    <Page
      title="Alerts"
      subtitle="Events and news that affect our sites, trips, suppliers and products, most urgent first."
      actions={
        <LinkButton to="/watchlist" variant="default">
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
      <Card>
        <InboxTabs view={view} />
        <InboxFilters
          view={view}
          watchName={alerts.data?.items.find(({ watchId }) => watchId === view.filter.watchId)?.watchName}
        />
        <Loaded query={alerts} loading={LOADING} failed="Failed to load alerts.">
          {({ items, total }) => (
            <>
              <AlertList
                // Keyed by tab, not by page: emptying the last page turns to the previous one, and Undo must survive that.
                key={view.tab.id}
                stored={linked.data ? [linked.data, ...items.filter(({ id }) => id !== linkedId)] : items}
                view={view}
                // When a whole page has been handled, the next is on its way.
                empty={total > items.length ? <Loading message={LOADING} /> : <NoAlerts view={view} />}
              />
              <Pager paging={paging} total={total} />
            </>
          )}
        </Loaded>
      </Card>
    </Page>
  );
}
