import './event-list.css';
import { Text } from '@mantine/core';
import { type ReactElement, useId, useMemo, useState } from 'react';
import type { MapEvent } from '#shared/api/feeds.ts';
import { SEVERITY_LEVELS } from '#shared/feeds/events.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { formatCount, formatTitle } from '#web/lib/format.ts';
import { Badge, LevelBadge, StandingBadges } from '#web/ui/badges.tsx';
import { SmallButton } from '#web/ui/buttons.tsx';
import { nearestLongitude, useMap, useMapView } from '#web/ui/map/map-view.ts';
import { CategoryBadge } from './categories.tsx';
import { useOurEvents } from './concerns.tsx';
import { eventPin, eventsInView, type Pin } from './pins.ts';

const AT_A_TIME = 50;

/** Events of one level stay newest first, as the server sends them. */
function mostSevereFirst(events: MapEvent[]): MapEvent[] {
  return SEVERITY_LEVELS.toReversed().flatMap((level) => events.filter((event) => event.level === level));
}

export function EventList({
  events,
  onOpen,
}: {
  events: MapEvent[];
  onOpen: (pin: Pin) => void;
}): ReactElement {
  const map = useMap();
  const view = useMapView();
  const inView = useMemo(() => mostSevereFirst(eventsInView(events, view)), [events, view]);
  const [limit, setLimit] = useState(AT_A_TIME);
  const ours = useOurEvents();
  const headingId = useId();

  function open(event: MapEvent): void {
    onOpen(eventPin(event, nearestLongitude(event.longitude, map.getCenter().lng)));
    map.getContainer().scrollIntoView({ block: 'nearest' });
  }

  return (
    <section className="map-aside event-list" aria-labelledby={headingId}>
      <h2 id={headingId}>Events in view</h2>
      <Text size="xs" c="dimmed" px={12} pb={8}>
        {inView.length > 0
          ? `${formatCount(inView.length)}, most severe first`
          : 'None. Zoom out, or widen the filters.'}
      </Text>
      <ol>
        {inView.slice(0, limit).map((event) => (
          <li key={event.id}>
            <button type="button" onClick={() => open(event)}>
              <CategoryBadge category={event.category} />
              <bdi>{formatTitle(event.title)}</bdi>
              <small>
                <LevelBadge level={event.level} />
                {ours.has(event.id) && <Badge tone="accent">Concerns us</Badge>}
                <StandingBadges event={event} />
                {writtenUtc(event.date)}
              </small>
            </button>
          </li>
        ))}
      </ol>
      {inView.length > limit && (
        <SmallButton m={12} onClick={() => setLimit(limit + AT_A_TIME)}>
          Show more
        </SmallButton>
      )}
    </section>
  );
}
