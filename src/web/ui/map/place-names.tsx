import { Bounds, CRS, latLng, type Point } from 'leaflet';
import { useMemo } from 'react';
import { type Place, useBaseMapFile } from './base-map-files.ts';
import { longitudesInView, type MapView, type Spot, useMapView } from './map-view.ts';
import { markerElement, useMarkedSpots, useMarkers } from './markers.ts';

interface Label extends Place {
  key: string;
}

const HEIGHT = 14;
const GAP = 4;
/** Pixels up or down that a large country's name may move, to leave a capital in its place. */
const SHIFTS = [0, -20, 20, -36, 36];
/** The greatest cities are named from zoom 4. */
const AFTER_GREAT_CITIES = 4.5;

/** Overestimates a name's width in world-map.css's fonts, to avoid measuring it in the page. */
function width({ kind, name }: Place): number {
  return kind === 'country' ? name.length * 8 + 4 : name.length * 6.6 + 14;
}

function pixel({ latitude, longitude }: Spot, zoom: number): Point {
  return CRS.EPSG3857.latLngToPoint(latLng(latitude, longitude), zoom);
}

/** A country's name is centred on its spot; a city's follows its dot. */
function room(label: Label, zoom: number): Bounds {
  const { x, y } = pixel(label, zoom);
  const left = label.kind === 'country' ? x - width(label) / 2 : x;
  return new Bounds([left - GAP, y - HEIGHT / 2 - GAP], [left + width(label) + GAP, y + HEIGHT / 2 + GAP]);
}

/** Two zooms after it is first named, a country is large enough for its name to move aside. */
function isRoomy({ kind, fromZoom }: Place, zoom: number): boolean {
  return kind === 'country' && zoom >= fromZoom + 2;
}

function positions(place: Place, longitude: number, zoom: number): Label[] {
  const centre = pixel({ latitude: place.latitude, longitude }, zoom);
  return (isRoomy(place, zoom) ? SHIFTS : [0]).map((shift) => {
    const latitude = CRS.EPSG3857.pointToLatLng(centre.add([0, shift]), zoom).lat;
    return { ...place, latitude, longitude, key: `${place.name} ${latitude.toFixed(4)} ${longitude}` };
  });
}

/**
 * The names in view that fit without touching. Of two that would collide, the more important stays.
 * A country's name also gives way to markers; a city's does not, as it says where the marker is.
 */
function layOutLabels(places: Place[], view: MapView, marked: Spot[]): Label[] {
  const { zoom } = view;
  const rank = (place: Place): number => (isRoomy(place, zoom) ? AFTER_GREAT_CITIES : place.fromZoom);
  const named = places.filter((place) => place.fromZoom <= zoom).sort((a, b) => rank(a) - rank(b));
  const markers = marked.map((spot) => pixel(spot, zoom));
  const labels: Label[] = [];
  const taken: Bounds[] = [];

  function fits(label: Label): boolean {
    const needed = room(label, zoom);
    if (label.kind === 'country' && markers.some((centre) => needed.contains(centre))) return false;
    return !taken.some((other) => other.overlaps(needed));
  }

  for (const place of named) {
    for (const longitude of longitudesInView(place, view)) {
      const label = positions(place, longitude, zoom).find(fits);
      if (!label) continue;
      taken.push(room(label, zoom));
      labels.push(label);
    }
  }
  return labels;
}

/** Names just out of view are drawn too, so that a short drag uncovers no bare map. */
const MARGIN = 120;

function drawLabel({ kind, name }: Label): HTMLElement {
  return Object.assign(markerElement(`map-name map-name-${kind}`, name), { ariaHidden: 'true' });
}

export function PlaceNames(): null {
  const view = useMapView(MARGIN);
  const places = useBaseMapFile('places');
  const marked = useMarkedSpots();
  const labels = useMemo(() => layOutLabels(places ?? [], view, marked), [places, view, marked]);
  // Leaflet's shadow pane lies between the borders and the markers.
  useMarkers(labels, { pane: 'shadowPane', draw: drawLabel });
  return null;
}
