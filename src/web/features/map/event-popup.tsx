import './event-popup.css';
import { ActionIcon } from '@mantine/core';
import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react';
import type { Map as LeafletMap } from 'leaflet';
import { type ReactElement, useState } from 'react';
import type { MapEvent } from '#shared/api/feeds.ts';
import { useMap } from '#web/ui/map/map-context.ts';
import { MapPopup } from '#web/ui/map/map-popup.tsx';
import { nearestLongitude } from '#web/ui/map/world-copies.ts';
import { EventDetails } from './event-details.tsx';
import { MARKER_SIZE } from './pin-marker.ts';
import type { Pin } from './pins.ts';
import type { ReportedEvent } from './report-values.ts';

export interface EventPopupProps {
  pin: Pin;
  /** All the events on the map. */
  events: MapEvent[];
  /** Leaves out the events that the pin covers, for when the zoom is about to change. */
  alone?: boolean;
  onClose: () => void;
  /** Missing while another report is being written. */
  onCorrect?: (event: ReportedEvent) => void;
}

/** The pin's own events, then those whose markers it mostly covers. */
function idsAt(map: LeafletMap, pin: Pin, events: MapEvent[]): string[] {
  const centre = map.project([pin.latitude, pin.longitude]);
  const covered = events.filter(({ latitude, longitude }) => {
    const position = map.project([latitude, nearestLongitude(longitude, pin.longitude)]);
    return position.distanceTo(centre) < MARKER_SIZE / 2;
  });
  return [...new Set([...pin.events, ...covered].map((event) => event.id))];
}

/** Steps through every event under a marker, so that none hides another. */
export function EventPopup({ pin, events, alone, onClose, onCorrect }: EventPopupProps): ReactElement | null {
  const map = useMap();
  const [ids] = useState(() => (alone ? pin.events.map(({ id }) => id) : idsAt(map, pin, events)));
  const [position, setPosition] = useState(0);
  const step = (by: number): void => setPosition((position + by + ids.length) % ids.length);

  const id = ids[position];
  const event = events.find((candidate) => candidate.id === id);
  if (!event) return null;

  return (
    <MapPopup latitude={pin.latitude} longitude={pin.longitude} label="Event details" onClose={onClose}>
      <div aria-live="polite">
        <EventDetails event={event} onCorrect={onCorrect} onWithdrawn={onClose} />
      </div>
      {ids.length > 1 && (
        <div className="event-stepper">
          <ActionIcon variant="default" aria-label="Previous event here" onClick={() => step(-1)}>
            <IconChevronLeft size={16} aria-hidden />
          </ActionIcon>
          {position + 1} of {ids.length} events here
          <ActionIcon variant="default" aria-label="Next event here" onClick={() => step(1)}>
            <IconChevronRight size={16} aria-hidden />
          </ActionIcon>
        </div>
      )}
    </MapPopup>
  );
}
