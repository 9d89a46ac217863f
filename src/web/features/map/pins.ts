import './pins.css';
import { useState } from 'react';
import type { MapEvent } from '#shared/api/feeds.ts';
import { EVENT_CATEGORIES, isAtLeast, SEVERITY_LEVELS, type SeverityLevel } from '#shared/feeds/events.ts';
import { formatTitle } from '#web/lib/format.ts';
import { isInView, longitudesInView, type MapView, nearestLongitude } from '#web/ui/map/map-view.ts';
import { type Marked, northToSouth } from '#web/ui/map/markers.ts';
import { CATEGORY_LOOKS, countByCategory } from './categories.tsx';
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
export interface Pin extends Marked {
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

/** A pin for each event in view. With few events, those out of view get one too, so that a drag shows them at once. */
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

interface GradedPin extends Pin {
  /** Of its gravest event. One that has ended is no longer grave. */
  level: SeverityLevel;
  isOurs: boolean;
}

/** In the order of drawing: the graver cover the lesser, and those that concern us cover all others. */
export function stacked(pins: Pin[], ours: ReadonlySet<string>): GradedPin[] {
  const graded = pins.map((pin) => {
    const rank = pin.events.reduce(
      (top, { level, ended }) => (ended ? top : Math.max(top, SEVERITY_LEVELS.indexOf(level))),
      0,
    );
    const isOurs = pin.events.some(({ id }) => ours.has(id));
    const height = rank + (isOurs ? SEVERITY_LEVELS.length : 0);
    return { ...pin, key: `${pin.key} ${height}`, level: SEVERITY_LEVELS[rank] ?? 'minor', isOurs, height };
  });
  return graded.sort((one, other) => one.height - other.height || northToSouth(one, other));
}

export const MARKER_SIZE = 24;

const compact = new Intl.NumberFormat('en-US', { notation: 'compact' });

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

export function drawPin({ events, level, isOurs }: GradedPin): HTMLButtonElement {
  const [first] = events;
  const button = document.createElement('button');
  button.type = 'button';
  button.tabIndex = -1;
  button.dataset.level = level;
  if (isOurs) button.dataset.ours = '';
  if (first && events.length === 1) {
    button.className = 'pin event-marker';
    button.dataset.category = first.category;
    button.ariaLabel = `${first.category}: ${formatTitle(first.title)}`;
  } else {
    button.className = `pin group-marker${events.length < 100 ? '' : ' large-group'}`;
    button.ariaLabel = `Group of ${events.length} events`;
    button.style.background = ring(events);
    button.appendChild(document.createElement('span')).textContent = compact.format(events.length);
  }
  const marks = [isAtLeast(level, 'severe') && level, isOurs && 'concerns us'].filter(Boolean).join(', ');
  button.title = marks ? `${button.ariaLabel} (${marks})` : button.ariaLabel;
  return button;
}
