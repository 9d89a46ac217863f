import type { FitBoundsOptions, LatLngBoundsLiteral } from 'leaflet';
import { type ReactNode, useEffect } from 'react';
import { useNavigate } from 'react-router';
import type { CountryReport, NearbyEvent } from '#shared/api/countries.ts';
import type { TripSite } from '#shared/api/trip-briefs.ts';
import type { Leg } from '#shared/api/watches.ts';
import { isAtLeast } from '#shared/feeds/events.ts';
import { BUNDLED_IMAGERY } from '#web/ui/map/base-map-files.ts';
import { nearestLongitude, type Spot, useMap } from '#web/ui/map/map-view.ts';
import { markerElement, useMarkers } from '#web/ui/map/markers.ts';
import { WorldMap } from '#web/ui/map/world-map.tsx';
import { eventAddress } from './item-rows.tsx';
import './place-map.css';

/** A visit is a ring, so that it hides nothing that is happening there. */
const LOOKS = {
  visit: { label: 'Trip', size: 30, rank: -1 },
  event: { label: 'Event', size: 14, rank: 1 },
  grave: { label: 'Severe event', size: 18, rank: 2 },
  site: { label: 'Our site', size: 18, rank: 0 },
  leg: { label: 'Leg', size: 20, rank: 3 },
};

/** The scale and the credit lie along the bottom, and would cover a pin there. */
const MARGINS: FitBoundsOptions = { paddingTopLeft: [24, 24], paddingBottomRight: [24, 48] };

interface Pin extends Spot {
  key: string;
  look: keyof typeof LOOKS;
  title: string;
  text?: string;
  address?: string;
}

interface PlaceMapProps {
  label: string;
  height: number;
  bounds: CountryReport['bounds'];
  events: NearbyEvent[];
  sites: TripSite[];
  legs: Leg[];
  /** Numbers the legs, which suits one trip. */
  isRoute?: boolean;
}

function pinsOf({ events, sites, legs, isRoute }: PlaceMapProps): Pin[] {
  const eventPins = events.flatMap((event): Pin[] => {
    const { id, title, level, latitude, longitude } = event;
    if (latitude === null || longitude === null) return [];
    const look = isAtLeast(level, 'severe') ? 'grave' : 'event';
    return [{ key: id, look, title, latitude, longitude, address: eventAddress(event) }];
  });
  const sitePins = sites.map(
    ({ id, name, latitude, longitude }): Pin => ({ key: id, look: 'site', title: name, latitude, longitude }),
  );
  const legPins = legs.map(({ place, latitude, longitude }, index): Pin => {
    const text = isRoute ? String(index + 1) : '';
    return { key: String(index), look: isRoute ? 'leg' : 'visit', title: place, text, latitude, longitude };
  });
  return [...eventPins, ...sitePins, ...legPins];
}

function drawPin({ look, title, text, latitude }: Pin): HTMLElement {
  const { size, rank } = LOOKS[look];
  const pin = markerElement(`place-pin place-pin-${look}`, text, title);
  Object.assign(pin.style, { width: `${size}px`, height: `${size}px`, margin: `${-size / 2}px` });
  // Of two with the same rank, the southern one is on top.
  pin.style.zIndex = String(Math.round(1000 * (rank * 180 - latitude)));
  return pin;
}

function Pins({ pins, bounds }: { pins: Pin[]; bounds: PlaceMapProps['bounds'] }): null {
  const map = useMap();
  const navigate = useNavigate();
  const { south, west, north, east } = bounds;

  useEffect(() => {
    // The wheel scrolls the page, of which this map is only a part.
    map.scrollWheelZoom.disable();
    const corners: LatLngBoundsLiteral = [
      [south, west],
      [north, east],
    ];
    map.fitBounds(corners, { ...MARGINS, maxZoom: BUNDLED_IMAGERY.usableToZoom, animate: false });
  }, [map, south, west, north, east]);

  // The lists beside the map hold the same things, so the pins stay out of the tab order.
  const middle = (west + east) / 2;
  const placed = pins.map((pin) => {
    const moved = { ...pin, longitude: nearestLongitude(pin.longitude, middle) };
    return { ...moved, key: JSON.stringify(moved) };
  });
  useMarkers(placed, { draw: drawPin, onClick: ({ address }) => address && navigate(address) });
  return null;
}

export function PlaceMap(props: PlaceMapProps): ReactNode {
  const { label, height, bounds } = props;
  const pins = pinsOf(props);
  const shown = Object.entries(LOOKS).filter(([name]) => pins.some(({ look }) => look === name));
  return (
    <div>
      <WorldMap label={label} height={height} start={{ centre: [bounds.south, bounds.west], zoom: 2 }}>
        <Pins pins={pins} bounds={bounds} />
      </WorldMap>
      {shown.length > 0 && (
        <ul className="place-key" aria-label="Map key">
          {shown.map(([name, look]) => (
            <li key={name}>
              <span className={`place-pin place-pin-${name}`} />
              {look.label}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
