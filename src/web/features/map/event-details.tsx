import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { MapEvent } from '#shared/api/feeds.ts';
import { isStaffReport } from '#shared/feeds/events.ts';
import { api } from '#web/lib/api.ts';
import { formatTitle } from '#web/lib/format.ts';
import { WriteAbout } from '#web/ui/write-about.tsx';
import { CategoryBadge } from './category-icons.tsx';
import { EventFacts } from './event-facts.tsx';
import { ReportActions, type ReportHandlers } from './report-actions.tsx';

/** The title shows at once, from the marker; the rest of the event is read when it is asked for. */
export function EventDetails({ event, ...handlers }: ReportHandlers & { event: MapEvent }): ReactElement {
  const query = useQuery({
    queryKey: ['map', 'event', event.id],
    queryFn: () => api.feedItem('scraped_events', event.id),
  });
  return (
    <div className="event-details">
      <h2>
        <CategoryBadge category={event.category} />
        {formatTitle(event.title)}
      </h2>
      {query.data && <EventFacts event={query.data} />}
      {query.data && (
        <WriteAbout subject="event" title={query.data.title ?? ''} addresses={[query.data.link]} />
      )}
      {query.data && isStaffReport(query.data) && (
        <ReportActions key={event.id} event={query.data} {...handlers} />
      )}
      {query.isPending && <p className="event-pending">Loading event...</p>}
      {query.isLoadingError && <p role="alert">Failed to load this event.</p>}
    </div>
  );
}
