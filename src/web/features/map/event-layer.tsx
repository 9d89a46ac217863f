import type { Map as LeafletMap, Marker } from 'leaflet';
import { type ReactElement, useCallback, useEffect, useMemo } from 'react';
import type { MapEvent } from '#shared/api/feeds.ts';
import { useMap } from '#web/ui/map/map-context.ts';
import { useMapView } from '#web/ui/map/map-view.ts';
import { useMarkers } from '#web/ui/map/use-markers.ts';
import { IconsToCopy } from './category-icons.tsx';
import { groupNearby, zoomThatSplits } from './groups.ts';
import { MARKER_SIZE, pinMarker } from './pin-marker.ts';
import { eventPins, eventsInView, groupPins, type Pin } from './pins.ts';
import type { Grouping } from './use-grouping.ts';
import { MARKER_KEYS_HINT, useMarkerKeys } from './use-marker-keys.ts';

interface Props {
  events: MapEvent[];
  grouping: Grouping;
  /** Must keep its identity, since a marker keeps the function that it was drawn with. */
  onOpen: (pin: Pin) => void;
}

/** Tells whether it could: one event, or several on one spot, can only be opened. */
function zoomInto(map: LeafletMap, { latitude, longitude, events }: Pin): boolean {
  const zoom = zoomThatSplits(events, map.getZoom(), map.getMaxZoom());
  if (zoom === undefined) return false;
  // The group's marker is about to go, and would take the focus with it.
  map.getContainer().focus({ preventScroll: true });
  map.setView([latitude, longitude], zoom);
  return true;
}

export function EventLayer({ events, grouping, onOpen }: Props): ReactElement {
  const map = useMap();
  const view = useMapView(map, MARKER_SIZE / 2);
  const inView = useMemo(() => eventsInView(events, view).length, [events, view]);
  const { isOnWith, reportInView } = grouping;
  useEffect(() => reportInView(inView), [reportInView, inView]);

  // Decided from this very view: the switch learns of it a render later, too late to spare a crowd's markers.
  const grouped = isOnWith(inView);
  const groups = useMemo(() => grouped && groupNearby(events, view.zoom), [grouped, events, view.zoom]);
  const pins = useMemo(
    () => (groups ? groupPins(groups, view) : eventPins(events, view)),
    [groups, events, view],
  );

  const draw = useCallback(
    (pin: Pin): Marker => pinMarker(pin, () => zoomInto(map, pin) || onOpen(pin)),
    [map, onOpen],
  );
  useMarkers(map, pins, draw);
  useMarkerKeys(map);

  return (
    <>
      <IconsToCopy />
      <div className="map-notice marker-keys-hint" aria-hidden>
        {MARKER_KEYS_HINT}
      </div>
    </>
  );
}
