export interface Zone {
  /** The top folder: `shared`, `server`, `web` or `cli`. */
  side: string;
  /** `server/platform`, `web/features`, … Files directly in `server` or `web` belong to its `app`. */
  layer: string;
  /** The feature's folder, for a file that is in one. */
  feature: string | undefined;
}

export function zoneOf(path: string): Zone {
  const [side = '', folder, name] = path.split('/');
  if (side !== 'server' && side !== 'web') return { side, layer: side, feature: undefined };
  const layer = `${side}/${name === undefined ? 'app' : folder}`;
  return { side, layer, feature: folder === 'features' ? `${layer}/${name}` : undefined };
}

export function isTestCode(path: string): boolean {
  return /\.test\.tsx?$|(^|\/)(testing|fixtures)\//.test(path);
}
