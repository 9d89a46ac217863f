import './pins.css';
import { divIcon, type Marker, marker } from 'leaflet';
import { useState } from 'react';
import type { MapEvent } from '#shared/api/feeds.ts';
import { EVENT_CATEGORIES } from '#shared/feeds/events.ts';
import { formatTitle } from '#web/lib/format.ts';
import type { MapView, Spot } from '#web/ui/map/map-view.ts';
import { isInView, longitudesInView, nearestLongitude } from '#web/ui/map/map-view.ts';
import { CATEGORY_LOOKS, copyIcon, countByCategory } from './categories.tsx';
import type { Group } from './groups.ts';

/** Grouping turns itself on above this many events in view, unless the user has set the switch. */
const CROWD = 1_000;
/** Drawing more markers than this freezes the page for seconds, so the switch is held on. */
const MOST_MARKERS = 3_000;

export interface Grouping {
  on: boolean;
  locked: boolean;
  choose: (on: boolean) => void;
  isOnWith: (eventsInView: number) => boolean;
  reportInView: (eventsInView: number) => void;
}

export function useGrouping(): Grouping {
  const [choice, choose] = useState<boolean>();
  const [inView, reportInView] = useState(0);
  const isOnWith = (count: number): boolean => count > MOST_MARKERS || (choice ?? count > CROWD);
  return { on: isOnWith(inView), locked: inView > MOST_MARKERS, choose, isOnWith, reportInView };
}

/** What one marker stands for, in one copy of the world. */
export interface Pin extends Spot {
  key: string;
  /** One event, or the members of a group. */
  events: MapEvent[];
}

export function eventPin(event: MapEvent, longitude: number): Pin {
  const { id, title, category, latitude } = event;
  return {
    key: JSON.stringify([id, title, category, latitude, longitude]),
    latitude,
    longitude,
    events: [event],
  };
}

export function eventsInView(events: MapEvent[], view: MapView): MapEvent[] {
  return events.filter((event) => isInView(event, view));
}

/** A pin for each event. Unless there is a crowd, those out of view get one too, ready for a drag. */
export function eventPins(events: MapEvent[], view: MapView): Pin[] {
  const middle = (view.west + view.east) / 2;
  return events.flatMap((event) => {
    const longitudes = longitudesInView(event, view);
    if (longitudes.length === 0 && events.length <= CROWD) {
      longitudes.push(nearestLongitude(event.longitude, middle));
    }
    return longitudes.map((longitude) => eventPin(event, longitude));
  });
}

export function groupPins(groups: Group<MapEvent>[], view: MapView): Pin[] {
  return groups.flatMap((group) =>
    longitudesInView(group, view).map((longitude) => {
      const { latitude, members } = group;
      const [first] = members;
      if (first && members.length === 1) return eventPin(first, longitude);
      const key = `${latitude} ${longitude} ${members.map(({ id, category }) => id + category)}`;
      return { key, latitude, longitude, events: members };
    }),
  );
}

export const MARKER_SIZE = 24;
const ABOVE_THE_REST = 1_000;

const compact = new Intl.NumberFormat('en-US', { notation: 'compact' });

interface Face {
  className: string;
  size: number;
  label: string;
  background: string;
  content: Node | string;
}

function eventFace({ title, category }: MapEvent): Face {
  return {
    className: 'event-marker',
    size: MARKER_SIZE,
    label: `${category}: ${formatTitle(title)}`,
    background: CATEGORY_LOOKS[category].colour,
    content: copyIcon(category),
  };
}

/** A ring in which each category has its share. */
function ring(events: MapEvent[]): string {
  const counts = countByCategory(events);
  let reached = 0;
  const arcs = EVENT_CATEGORIES.filter((category) => counts.has(category)).map((category) => {
    reached += (counts.get(category) ?? 0) / events.length;
    return `${CATEGORY_LOOKS[category].colour} 0 ${reached}turn`;
  });
  return `conic-gradient(${arcs.join(', ')})`;
}

function groupFace(events: MapEvent[]): Face {
  const content = document.createElement('span');
  content.textContent = compact.format(events.length);
  return {
    className: 'group-marker',
    size: events.length < 100 ? 30 : 36,
    label: `Group of ${events.length} events`,
    background: ring(events),
    content,
  };
}

export function pinMarker({ latitude, longitude, events }: Pin, onOpen: () => void): Marker {
  const [first] = events;
  const face = first && events.length === 1 ? eventFace(first) : groupFace(events);
  const button = document.createElement('button');
  button.type = 'button';
  button.className = face.className;
  button.title = button.ariaLabel = face.label;
  button.style.background = face.background;
  button.tabIndex = -1;
  button.append(face.content);
  const icon = divIcon({ html: button, className: 'pin', iconSize: [face.size, face.size] });
  // The button takes the focus, and turns Enter and Space into a click.
  const drawn = marker([latitude, longitude], { icon, keyboard: false }).on('click', onOpen);
  button.addEventListener('focus', () => drawn.setZIndexOffset(ABOVE_THE_REST));
  button.addEventListener('blur', () => drawn.setZIndexOffset(0));
  return drawn;
}
