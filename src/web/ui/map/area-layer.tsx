import './area-layer.css';
import { circle, divIcon, type Map as LeafletMap, layerGroup, type Marker, marker } from 'leaflet';
import { type ReactNode, useCallback, useMemo } from 'react';
import { formatCount } from '#web/lib/format.ts';
import { MapNotice } from './map-popup.tsx';
import { longitudesInView, type MapView, type Spot, useMap, useMapView, useMarkers } from './map-view.ts';

export interface Area extends Spot {
  id: string;
  name: string;
  radiusKm: number;
}

/** Leaflet's marker pane, with the events, is at 600. A pole stands behind an event, and its flag shows above it. */
const PANES = { 'area-poles': 590, 'area-flags': 610 };
const MARKER_SIZE = 11;
/** Clears the largest group of events on the same spot. */
const POLE_HEIGHT = 21;
const MOST_DRAWN = 1000;
const KM_PER_DEGREE = 111;
const RING = {
  className: 'area-ring',
  color: '#fff',
  weight: 1.5,
  dashArray: '5 4',
  fillOpacity: 0.14,
  interactive: false,
};

/** A ring may reach into the view from a centre that lies outside it. */
function widened(view: MapView, { latitude, radiusKm }: Area): MapView {
  const up = radiusKm / KM_PER_DEGREE;
  const across = Math.min(180, up / Math.cos((latitude * Math.PI) / 180));
  const { zoom, west, east, south, north } = view;
  return { zoom, west: west - across, east: east + across, south: south - up, north: north + up };
}

function areaMarker(map: LeafletMap, { name, latitude, longitude, radiusKm }: Area): Marker {
  for (const [pane, zIndex] of Object.entries(PANES)) {
    if (!map.getPane(pane)) map.createPane(pane).style.zIndex = String(zIndex);
  }
  const ring = circle([latitude, longitude], { ...RING, radius: radiusKm * 1000 });
  const pole = marker([latitude, longitude], {
    icon: divIcon({ className: 'area-pole', iconSize: [2, POLE_HEIGHT], iconAnchor: [1, POLE_HEIGHT] }),
    pane: 'area-poles',
    keyboard: false,
    interactive: false,
  });
  const parts = layerGroup([ring, pole]);
  const icon = divIcon({
    className: 'area-marker',
    iconSize: [MARKER_SIZE, MARKER_SIZE],
    iconAnchor: [MARKER_SIZE / 2, POLE_HEIGHT + MARKER_SIZE],
  });
  // A click on it is a click on the map too, which closes a popup or picks this very position.
  return marker([latitude, longitude], {
    icon,
    pane: 'area-flags',
    title: name,
    keyboard: false,
    bubblingMouseEvents: true,
  })
    .on('add', () => parts.addTo(map))
    .on('remove', () => parts.remove());
}

interface Props {
  areas: readonly Area[];
  /** Gets the area at the longitude where it was clicked. Must keep its identity. */
  onOpen?: (area: Area) => void;
}

/** Places with their radius, in every copy of the world. */
export function AreaLayer({ areas, onOpen }: Props): ReactNode {
  const map = useMap();
  const view = useMapView(map, POLE_HEIGHT + MARKER_SIZE);
  const inView = useMemo(
    () =>
      areas.flatMap((area) =>
        longitudesInView(area, widened(view, area)).map((longitude) => {
          const key = [area.id, area.name, area.latitude, longitude, area.radiusKm].join();
          return { ...area, longitude, key };
        }),
      ),
    [areas, view],
  );
  const drawn = useMemo(() => inView.slice(0, MOST_DRAWN), [inView]);
  const draw = useCallback(
    (area: Area): Marker => areaMarker(map, area).on('click', () => onOpen?.(area)),
    [map, onOpen],
  );
  useMarkers(map, drawn, draw);

  if (inView.length <= MOST_DRAWN) return null;
  return <MapNotice>Only {formatCount(MOST_DRAWN)} sites are drawn. Zoom in to see the rest.</MapNotice>;
}
