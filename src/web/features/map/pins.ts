import type { MapEvent } from '#shared/api/feeds.ts';
import type { MapView, Spot } from '#web/ui/map/map-view.ts';
import { isInView, longitudesInView, nearestLongitude } from '#web/ui/map/world-copies.ts';
import type { Group } from './groups.ts';
import { CROWD } from './use-grouping.ts';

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
