import type { TileLayer, Tiles } from '#shared/api/portal.ts';
import { type HostRules, isAllowedHost } from '../outbound/host-rules.ts';
import type { Variables } from './variables.ts';

const ESRI = 'https://server.arcgisonline.com/ArcGIS/rest/services';
const MAX_ZOOM = 18;

const PRESETS: Record<Variables['WATCHFLOOR_TILES'], Tiles> = {
  // Only the 2016 edition is CC BY; the later ones are non-commercial.
  eox: {
    imagery: {
      url: 'https://tiles.maps.eox.at/wmts/1.0.0/s2cloudless_3857/default/g/{z}/{y}/{x}.jpg',
      credit:
        'Sentinel-2 cloudless - https://s2maps.eu by EOX IT Services GmbH (Contains modified Copernicus Sentinel data 2016 & 2017)',
      maxNativeZoom: 14,
    },
    names: null,
  },
  esri: {
    imagery: {
      url: `${ESRI}/World_Imagery/MapServer/tile/{z}/{y}/{x}`,
      credit: 'Powered by Esri. Esri, Maxar, Earthstar Geographics and the GIS User Community',
      maxNativeZoom: MAX_ZOOM,
    },
    names: {
      url: `${ESRI}/Reference/World_Boundaries_and_Places/MapServer/tile/{z}/{y}/{x}`,
      credit: 'Place names: Esri',
      maxNativeZoom: MAX_ZOOM,
    },
  },
  bundled: { imagery: null, names: null },
};

/** Offline, a preset's layer is dropped unless its host is allowed. A layer named in a variable always stays. */
export function chooseTiles(variables: Variables, rules: HostRules): Tiles {
  function choose(url: string | undefined, preset: TileLayer | null): TileLayer | null {
    if (url) return { url, credit: variables.WATCHFLOOR_TILES_CREDIT, maxNativeZoom: MAX_ZOOM };
    return preset && (!rules.offline || isAllowedHost(new URL(preset.url), rules)) ? preset : null;
  }

  const preset = PRESETS[variables.WATCHFLOOR_TILES];
  return {
    imagery: choose(variables.WATCHFLOOR_TILES_IMAGERY_URL, preset.imagery),
    names: choose(variables.WATCHFLOOR_TILES_NAMES_URL, preset.names),
  };
}
