import type { TileLayer, Tiles } from '#shared/api/portal.ts';
import type { TileChoice, TilePreset } from '#shared/api/settings.ts';
import { type HostRules, isAllowedHost } from '../outbound/host-rules.ts';
import type { Variables } from './variables.ts';

const ESRI = 'https://server.arcgisonline.com/ArcGIS/rest/services';
const MAX_ZOOM = 18;

const PRESETS: Record<TilePreset, Tiles> = {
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

/** OpenStreetMap, and keys that are restricted to a site, refuse a request without a Referer. */
function ownLayer(url: string | null | undefined, credit: string): TileLayer | null {
  return url ? { url, credit, maxNativeZoom: MAX_ZOOM, referrerPolicy: 'strict-origin' } : null;
}

export function isPermitted(layer: TileLayer, rules: HostRules): boolean {
  return !rules.offline || isAllowedHost(new URL(layer.url), rules);
}

export function permittedTiles({ imagery, names }: Tiles, rules: HostRules): Tiles {
  return {
    imagery: imagery && isPermitted(imagery, rules) ? imagery : null,
    names: names && isPermitted(names, rules) ? names : null,
  };
}

export function tilesOf(choice: TileChoice): Tiles {
  if (typeof choice === 'string') return PRESETS[choice];
  return {
    imagery: ownLayer(choice.imageryUrl, choice.credit),
    names: ownLayer(choice.namesUrl, choice.credit),
  };
}

/** Offline, a preset's layer is dropped unless its host is allowed. A layer named in a variable always stays. */
export function defaultTiles(variables: Variables, rules: HostRules): Tiles {
  const preset = permittedTiles(PRESETS[variables.WATCHFLOOR_TILES], rules);
  const credit = variables.WATCHFLOOR_TILES_CREDIT;
  return {
    imagery: ownLayer(variables.WATCHFLOOR_TILES_IMAGERY_URL, credit) ?? preset.imagery,
    names: ownLayer(variables.WATCHFLOOR_TILES_NAMES_URL, credit) ?? preset.names,
  };
}
