import './area-layer.css';
import { circle, divIcon, type Map as LeafletMap, type Marker, marker } from 'leaflet';
import { type ReactNode, useCallback, useMemo } from 'react';
import { formatCount } from '#web/lib/format.ts';
import { useMap } from './map-context.ts';
import { MapNotice } from './map-notice.tsx';
import { type MapView, type Spot, useMapView } from './map-view.ts';
import { useMarkers } from './use-markers.ts';
import { longitudesInView } from './world-copies.ts';

export interface Area extends Spot {
  id: string;
  name: string;
  radiusKm: number;
}

const PANE = 'areas';
/** Just below Leaflet's marker pane, so that no event is ever covered. */
const PANE_Z_INDEX = '590';
const MARKER_SIZE = 11;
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
  if (!map.getPane(PANE)) map.createPane(PANE).style.zIndex = PANE_Z_INDEX;
  const ring = circle([latitude, longitude], { ...RING, radius: radiusKm * 1000 });
  const icon = divIcon({ className: 'area-marker', iconSize: [MARKER_SIZE, MARKER_SIZE] });
  // A click on it is a click on the map too, which closes a popup or picks this very position.
  return marker([latitude, longitude], {
    icon,
    pane: PANE,
    title: name,
    keyboard: false,
    bubblingMouseEvents: true,
  })
    .on('add', () => ring.addTo(map))
    .on('remove', () => ring.remove());
}

interface Props {
  areas: readonly Area[];
  /** Gets the area at the longitude where it was clicked. Must keep its identity. */
  onOpen?: (area: Area) => void;
}

/** Places with their radius, in every copy of the world. */
export function AreaLayer({ areas, onOpen }: Props): ReactNode {
  const map = useMap();
  const view = useMapView(map, MARKER_SIZE);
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
