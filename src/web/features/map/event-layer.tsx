import type { Map as LeafletMap, Marker } from 'leaflet';
import { type ReactElement, useCallback, useEffect, useMemo } from 'react';
import type { MapEvent } from '#shared/api/feeds.ts';
import { useMap } from '#web/ui/map/map-context.ts';
import { type Spot, useMapView } from '#web/ui/map/map-view.ts';
import { useMarkers } from '#web/ui/map/use-markers.ts';
import { CategorySymbols } from './category-icons.tsx';
import { MARKER_SIZE, pinMarker } from './pin-marker.ts';
import { eventPins, eventsInView, groupedPins, indexGroups, type Pin } from './pins.ts';
import type { Grouping } from './use-grouping.ts';
import { MARKER_KEYS_HINT, useMarkerKeys } from './use-marker-keys.ts';

interface Props {
  events: MapEvent[];
  grouping: Grouping;
  /** Must keep its identity, since a marker keeps the function that it was drawn with. */
  onOpen: (pin: Pin) => void;
}

function zoomInto(map: LeafletMap, { latitude, longitude }: Spot, zoom: number): void {
  // The group's marker is about to go, and would take the focus with it.
  map.getContainer().focus({ preventScroll: true });
  map.setView([latitude, longitude], zoom);
}

export function EventLayer({ events, grouping, onOpen }: Props): ReactElement {
  const map = useMap();
  const view = useMapView(map, MARKER_SIZE / 2);
  const inView = useMemo(() => eventsInView(events, view).length, [events, view]);
  const { isOnWith, reportInView } = grouping;
  useEffect(() => reportInView(inView), [reportInView, inView]);

  // Decided from this very view: the switch learns of it a render later, too late to spare a crowd's markers.
  const grouped = isOnWith(inView);
  const index = useMemo(
    () => grouped && indexGroups(events, Math.floor(view.zoom)),
    [grouped, events, view.zoom],
  );
  const pins = useMemo(
    () => (index ? groupedPins(index, view, map.getMaxZoom()) : eventPins(events, view)),
    [index, events, view, map],
  );

  const draw = useCallback(
    (pin: Pin): Marker =>
      pinMarker(pin, () => (pin.splitsAtZoom ? zoomInto(map, pin, pin.splitsAtZoom) : onOpen(pin))),
    [map, onOpen],
  );
  useMarkers(map, pins, draw);
  useMarkerKeys(map);

  return (
    <>
      <CategorySymbols />
      <div className="map-notice marker-keys-hint" aria-hidden>
        {MARKER_KEYS_HINT}
      </div>
    </>
  );
}
