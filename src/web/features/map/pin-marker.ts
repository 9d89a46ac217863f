import './pin-marker.css';
import { divIcon, type Marker, marker } from 'leaflet';
import type { MapEvent } from '#shared/api/feeds.ts';
import { EVENT_CATEGORIES } from '#shared/feeds/events.ts';
import { formatTitle } from '#web/lib/format.ts';
import { countByCategory } from './category-filter.ts';
import { copyIcon } from './category-icons.tsx';
import { CATEGORY_LOOKS } from './category-looks.ts';
import type { Pin } from './pins.ts';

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
