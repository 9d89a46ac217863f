import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { EventFields, MapEvent } from '#shared/api/feeds.ts';
import { webLink } from '#shared/web-link.ts';
import { api } from '#web/lib/api.ts';
import { formatTitle, formatUtc } from '#web/lib/format.ts';
import { CategoryBadge } from './category-icons.tsx';

function orNotAvailable(text: string | null | undefined): string {
  return text?.trim() || 'N/A';
}

function Facts({ event }: { event: EventFields }): ReactElement {
  const link = webLink(event.link);
  return (
    <>
      <dl>
        <dt>Category</dt>
        <dd>{event.category?.trim() || 'Other'}</dd>
        <dt>Severity</dt>
        <dd>{orNotAvailable(event.severity)}</dd>
        <dt>Date</dt>
        <dd>{orNotAvailable(event.event_date && formatUtc(event.event_date))}</dd>
        <dt>Location</dt>
        <dd>{orNotAvailable(event.location)}</dd>
      </dl>
      {event.description && <p>{event.description}</p>}
      {(event.source || link) && (
        <div className="event-source">
          {event.source && <span>Source: {event.source}</span>}
          {link && (
            <a href={link} target="_blank" rel="noopener noreferrer">
              Open report
            </a>
          )}
        </div>
      )}
    </>
  );
}

/** The title shows at once, from the marker; the rest of the event is read when it is asked for. */
export function EventDetails({ event }: { event: MapEvent }): ReactElement {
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
      {query.data && <Facts event={query.data} />}
      {query.isPending && <p className="event-pending">Loading event...</p>}
      {query.isLoadingError && <p role="alert">Failed to load this event.</p>}
    </div>
  );
}
