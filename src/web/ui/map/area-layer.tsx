import './area-layer.css';
import { circle, type Map as LeafletMap, latLng, layerGroup } from 'leaflet';
import { type ReactNode, useEffect, useMemo } from 'react';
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
const CROWDED_PIXELS = 20;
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

/** One for each small square of the screen, so that no region of a crowded map looks empty of them. */
function thinned<Place extends Spot>(map: LeafletMap, places: Place[], zoom: number): Place[] {
  const squareOf = ({ latitude, longitude }: Place): string =>
    String(map.project([latitude, longitude], zoom).divideBy(CROWDED_PIXELS).floor());
  return [...new Map(places.map((place) => [squareOf(place), place])).values()];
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
  const isCrowded = inView.length > MOST_DRAWN;
  const drawn = useMemo(
    () => (isCrowded ? thinned(map, inView, view.zoom) : inView).toSorted(northToSouth),
    [map, inView, isCrowded, view.zoom],
  );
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

  return isCrowded && <MapNotice>Sites that lie close together share a flag. Zoom in to see each.</MapNotice>;
}
