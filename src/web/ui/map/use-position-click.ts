import type { LeafletMouseEvent } from 'leaflet';
import { useEffect, useEffectEvent } from 'react';
import { useMap } from './map-context.ts';

/** As a form holds it. */
export interface TypedPosition {
  latitude: string;
  longitude: string;
}

/** Four decimals are about ten metres. */
const DECIMALS = 4;

/** Takes a position from each click on the map, in whichever copy of the world. */
export function usePositionClick(onPick: (position: TypedPosition) => void): void {
  const map = useMap();
  const pick = useEffectEvent(onPick);

  useEffect(() => {
    const onClick = ({ latlng }: LeafletMouseEvent): void => {
      const { lat, lng } = latlng.wrap();
      pick({ latitude: lat.toFixed(DECIMALS), longitude: lng.toFixed(DECIMALS) });
    };
    map.on('click', onClick);
    return () => void map.off('click', onClick);
  }, [map]);
}
