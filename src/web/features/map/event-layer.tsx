import { type Map as LeafletMap, type Point, point } from 'leaflet';
import { type ReactElement, useEffect, useMemo } from 'react';
import type { MapEvent } from '#shared/api/feeds.ts';
import { useMap, useMapView } from '#web/ui/map/map-view.ts';
import { useMarkers } from '#web/ui/map/markers.ts';
import { MarkerLooks } from './categories.tsx';
import { useOurEvents } from './concerns.tsx';
import { groupNearby, zoomThatSplits } from './groups.ts';
import {
  drawPin,
  eventPins,
  eventsInView,
  type Grouping,
  groupPins,
  MARKER_SIZE,
  type Pin,
  stacked,
} from './pins.ts';

const STEPS: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

const MARKER_KEYS_HINT = 'Arrow keys move between markers. Enter opens one.';

/** Read from the style, since `offsetLeft` would lay the page out. */
function pointOf({ style }: HTMLElement): Point {
  return point(Number.parseFloat(style.left), Number.parseFloat(style.top));
}

function westToEast(pane: HTMLElement): HTMLButtonElement[] {
  const placed = [...pane.querySelectorAll('button')].map((button) => ({ button, x: pointOf(button).x }));
  return placed.sort((one, other) => one.x - other.x).map(({ button }) => button);
}

/** Makes all the markers one tab stop, with arrow keys between them, so that Tab can get past a thousand. */
function useMarkerKeys(map: LeafletMap): void {
  useEffect(() => {
    const pane = map.getPanes().markerPane;
    pane.role = 'group';
    pane.ariaLabel = `Events. ${MARKER_KEYS_HINT}`;
    let stop: HTMLButtonElement | undefined;

    function moveStop(button: HTMLButtonElement | undefined): void {
      if (stop) stop.tabIndex = -1;
      stop = button;
      if (stop) stop.tabIndex = 0;
    }

    function onFocus({ target }: FocusEvent): void {
      if (!(target instanceof HTMLButtonElement)) return;
      moveStop(target);
      if (!target.matches(':focus-visible')) return;
      const spot = map.layerPointToLatLng(pointOf(target));
      map.panInside(spot, { padding: [2 * MARKER_SIZE, 2 * MARKER_SIZE], animate: false });
    }

    function onKey(event: KeyboardEvent): void {
      const step = STEPS[event.key];
      if (!step || !stop || event.altKey) return;
      event.preventDefault();
      const buttons = westToEast(pane);
      buttons.at((buttons.indexOf(stop) + step) % buttons.length)?.focus({ preventScroll: true });
    }

    const redraws = new MutationObserver(() => {
      if (!stop?.isConnected) moveStop(westToEast(pane)[0]);
    });
    redraws.observe(pane, { childList: true });
    moveStop(westToEast(pane)[0]);

    const listening = new AbortController();
    pane.addEventListener('focusin', onFocus, { signal: listening.signal });
    pane.addEventListener('keydown', onKey, { signal: listening.signal });
    return () => {
      redraws.disconnect();
      listening.abort();
    };
  }, [map]);
}

interface EventLayerProps {
  events: MapEvent[];
  grouping: Grouping;
  /** Read once. */
  onOpen: (pin: Pin) => void;
}

/** Zooms in until the group splits. Returns false for a single event, or several on one spot. */
function zoomInto(map: LeafletMap, { latitude, longitude, events }: Pin): boolean {
  const zoom = zoomThatSplits(events, map.getZoom(), map.getMaxZoom());
  if (zoom === undefined) return false;
  // The group's marker is about to go, and would take the focus with it.
  map.getContainer().focus({ preventScroll: true });
  map.setView([latitude, longitude], zoom);
  return true;
}

export function EventLayer({ events, grouping, onOpen }: EventLayerProps): ReactElement {
  const map = useMap();
  const view = useMapView(MARKER_SIZE / 2);
  const inView = useMemo(() => eventsInView(events, view).length, [events, view]);
  const { isOnWith, reportInView } = grouping;
  useEffect(() => reportInView(inView), [reportInView, inView]);

  // `grouping.on` is one render behind, and using it could draw thousands of ungrouped markers first.
  const grouped = isOnWith(inView);
  const groups = useMemo(() => grouped && groupNearby(events, view.zoom), [grouped, events, view.zoom]);
  const ours = useOurEvents();
  const pins = useMemo(
    () => stacked(groups ? groupPins(groups, view) : eventPins(events, view), ours),
    [groups, events, view, ours],
  );

  useMarkers(pins, { draw: drawPin, onClick: (pin) => zoomInto(map, pin) || onOpen(pin) });
  useMarkerKeys(map);

  return (
    <>
      <MarkerLooks />
      <div className="map-notice marker-keys-hint" aria-hidden>
        {MARKER_KEYS_HINT}
      </div>
    </>
  );
}
