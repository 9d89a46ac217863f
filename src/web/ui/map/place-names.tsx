import { divIcon, type Marker, marker } from 'leaflet';
import { useMemo } from 'react';
import { useBaseMapFile } from './base-map-files.ts';
import { type Label, layOutLabels } from './label-layout.ts';
import { useMap } from './map-context.ts';
import { useMapView } from './map-view.ts';
import { useMarkedSpots } from './use-marked-spots.ts';
import { useMarkers } from './use-markers.ts';

/** Names just out of view are drawn too, so that a short drag uncovers no bare map. */
const MARGIN = 120;

function drawLabel({ kind, name, latitude, longitude }: Label): Marker {
  const text = document.createElement('span');
  text.className = `map-name map-name-${kind}`;
  text.textContent = name;
  text.ariaHidden = 'true';
  return marker([latitude, longitude], {
    icon: divIcon({ html: text, className: '', iconSize: [0, 0] }),
    // Leaflet's pane between the borders and the markers.
    pane: 'shadowPane',
    interactive: false,
    keyboard: false,
  });
}

export function PlaceNames(): null {
  const map = useMap();
  const view = useMapView(map, MARGIN);
  const places = useBaseMapFile('places');
  const marked = useMarkedSpots(map);
  const labels = useMemo(() => layOutLabels(places ?? [], view, marked), [places, view, marked]);
  useMarkers(map, labels, drawLabel);
  return null;
}
