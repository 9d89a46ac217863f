import { useQuery } from '@tanstack/react-query';
import type { LatLngTuple } from 'leaflet';
import { api } from '#web/lib/api.ts';

// The files in public/base-map, which scripts/base-map makes.

export const BUNDLED_IMAGERY = {
  url: '/base-map/imagery/{z}/{x}/{y}.webp',
  maxNativeZoom: 4,
  usableToZoom: 6,
};

export const BUNDLED_CREDIT = 'NASA Blue Marble · Natural Earth · GeoNames (CC BY)';

export interface Place {
  kind: 'country' | 'city';
  name: string;
  latitude: number;
  longitude: number;
  fromZoom: number;
}

interface Files {
  borders: LatLngTuple[][];
  /** Most important first. */
  places: Place[];
  /** SVG paths on a world 4,000 wide, with a dot for a country that is too small to see. */
  shapes: { code: string; path: string; dot?: [x: number, y: number] }[];
}

export function useBaseMapFile<Name extends keyof Files>(name: Name): Files[Name] | undefined {
  const query = useQuery({
    queryKey: ['base-map', name],
    queryFn: () => api.baseMapFile<Files[Name]>(name),
    staleTime: Number.POSITIVE_INFINITY,
  });
  return query.data;
}
