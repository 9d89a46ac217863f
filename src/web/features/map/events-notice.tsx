import type { ReactElement } from 'react';
import { MapNotice } from '#web/ui/map/map-notice.tsx';
import type { MapEventsQuery } from './use-map-events.ts';

/** Says when the events are missing or out of date: a bare map would read as a quiet day. */
export function EventsNotice({ query }: { query: MapEventsQuery }): ReactElement | null {
  if (query.isRefetchError) {
    return <MapNotice failure>Failed to refresh map events. Those shown may be out of date.</MapNotice>;
  }
  // A retry puts a query that has never succeeded back to pending.
  if (!query.data && query.errorUpdateCount > 0) {
    return <MapNotice failure>Failed to load map events. Trying again shortly.</MapNotice>;
  }
  return query.data ? null : <MapNotice>Loading map events...</MapNotice>;
}
