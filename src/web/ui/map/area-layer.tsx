import './area-layer.css';
import { circle, latLng, layerGroup } from 'leaflet';
import { type ReactNode, useEffect, useMemo } from 'react';
import { formatCount } from '#web/lib/format.ts';
import { MapNotice } from './map-popup.tsx';
import { longitudesInView, type MapView, type Spot, useMap, useMapView } from './map-view.ts';
import { markerElement, northToSouth, useMarkers } from './markers.ts';

export interface Area extends Spot {
  id: string;
  name: string;
  radiusKm: number;
}

/** A pole and its flag, as area-layer.css draws them. */
const MARKER_HEIGHT = 32;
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

interface Props {
  areas: readonly Area[];
  /** Gets the area at the longitude where it was clicked. Read once. */
  onOpen?: (area: Area) => void;
}

/** Places with their radius, in every copy of the world. */
export function AreaLayer({ areas, onOpen }: Props): ReactNode {
  const map = useMap();
  const view = useMapView(MARKER_HEIGHT);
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
  const drawn = useMemo(() => inView.slice(0, MOST_DRAWN).sort(northToSouth), [inView]);
  useEffect(() => {
    const rings = drawn.map(({ latitude, longitude, radiusKm }) =>
      circle([latitude, longitude], { ...RING, radius: radiusKm * 1000 }),
    );
    const layer = layerGroup(rings).addTo(map);
    return () => void layer.remove();
  }, [map, drawn]);
  useMarkers(drawn, { pane: 'area-poles', draw: () => markerElement('area-pole') });
  useMarkers(drawn, {
    pane: 'area-flags',
    draw: ({ name }) => markerElement('area-marker', '', name),
    onClick: (area) => {
      onOpen?.(area);
      // It counts as a click on the map at the site's position, which closes a popup or picks that position.
      map.fire('click', { latlng: latLng(area.latitude, area.longitude) });
    },
  });

  if (inView.length <= MOST_DRAWN) return null;
  return <MapNotice>Only {formatCount(MOST_DRAWN)} sites are drawn. Zoom in to see the rest.</MapNotice>;
}
