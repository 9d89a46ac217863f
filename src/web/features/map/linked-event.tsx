import { type ReactElement, useLayoutEffect } from 'react';
import type { MapEvent } from '#shared/api/feeds.ts';
import { useMap } from '#web/ui/map/map-context.ts';
import { EventPopup, type EventPopupProps } from './event-popup.tsx';
import { eventPin } from './pins.ts';

const REGIONAL_ZOOM = 5;

/** The popup of the event that the address names, with the map centred on it. */
export function LinkedEvent({
  event,
  ...popup
}: Omit<EventPopupProps, 'pin'> & { event: MapEvent }): ReactElement {
  const map = useMap();
  const { latitude, longitude } = event;

  // Before the popup opens, since it then pans the map to fit itself.
  useLayoutEffect(() => {
    map.setView([latitude, longitude], Math.max(map.getZoom(), REGIONAL_ZOOM), { animate: false });
  }, [map, latitude, longitude]);

  return <EventPopup pin={eventPin(event, longitude)} alone {...popup} />;
}
