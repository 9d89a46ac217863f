import { latLng } from 'leaflet';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import { type Area, AreaLayer } from '#web/ui/map/area-layer.tsx';
import { BUNDLED_IMAGERY } from '#web/ui/map/base-map-files.ts';
import { nearestLongitude, type TypedPosition, useMap, usePositionClick } from '#web/ui/map/map-view.ts';
import { WorldMap } from '#web/ui/map/world-map.tsx';
import { areaOf, type PlaceValues } from './form-values.ts';

interface Props {
  places: PlaceValues[];
  active: PlaceValues;
  onPick: (position: TypedPosition) => void;
}

function isDrawable({ latitude, longitude, radiusKm }: Omit<Area, 'id' | 'name'>): boolean {
  return Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 && radiusKm > 0;
}

function Places({ places, active, onPick }: Props): ReactNode {
  const map = useMap();
  const clicked = useRef<TypedPosition>(null);
  usePositionClick((position) => {
    clicked.current = position;
    onPick(position);
  });

  // The map moves to a place that was searched for or typed, but not to one that was clicked.
  const { latitude, longitude, radiusKm } = areaOf(active);
  useEffect(() => {
    const wasClicked = Number(clicked.current?.latitude) === latitude;
    clicked.current = null;
    if (wasClicked || !isDrawable({ latitude, longitude, radiusKm })) return;
    const centre = latLng(latitude, nearestLongitude(longitude, map.getCenter().lng));
    const zoom = map.getBoundsZoom(centre.toBounds(3000 * radiusKm));
    map.setView(centre, Math.min(zoom, BUNDLED_IMAGERY.usableToZoom), { animate: false });
  }, [map, latitude, longitude, radiusKm]);

  const areas = useMemo(
    () =>
      places.map((each) => ({ id: String(each.key), name: each.place, ...areaOf(each) })).filter(isDrawable),
    [places],
  );
  return <AreaLayer areas={areas} />;
}

export function PlaceMap({ height, ...places }: Props & { height: number }): ReactNode {
  return (
    <WorldMap label="Map to choose the place on" height={height} start={{ centre: [20, 0], zoom: 1 }}>
      <Places {...places} />
    </WorldMap>
  );
}
