import { promisify } from 'node:util';
import { brotliDecompress } from 'node:zlib';
import type { Place } from '#shared/api/places.ts';
import { placeKey } from './place-key.ts';

const NEWLINE = 0x0a;

/** Both give the most populous first. */
export interface Gazetteer {
  named(name: string): Place[];
  startingWith(name: string): Place[];
}

let loading: Promise<Gazetteer> | undefined;

export function loadGazetteer(): Promise<Gazetteer> {
  loading ??= import('./cities.json', { with: { type: 'json' } }).then(async ({ default: cities }) =>
    gazetteerOf(await promisify(brotliDecompress)(Buffer.from(cities.brotli, 'base64'))),
  );
  return loading;
}

/** Searches the sorted lines where they lie, since 50,000 objects would take many times the memory. */
function gazetteerOf(lines: Buffer): Gazetteer {
  function offsetOf(key: string): number {
    let [low, high] = [0, lines.length];
    while (low < high) {
      const start = lines.lastIndexOf(NEWLINE, (low + high) >> 1) + 1;
      const middle = start < high ? start : low;
      if (placeKey(lines.toString('utf8', middle, lines.indexOf('\t', middle))) < key)
        low = lines.indexOf(NEWLINE, middle) + 1;
      else high = middle;
    }
    return low;
  }

  function between(first: string, beyond: string): Place[] {
    const found = lines.toString('utf8', offsetOf(first), offsetOf(beyond)).split('\n').slice(0, -1);
    return found.map(placeOf).sort((one, other) => other.population - one.population);
  }

  return {
    named: (name) => between(placeKey(name), `${placeKey(name)}\0`),
    startingWith: (name) => between(placeKey(name), `${placeKey(name)}\uffff`),
  };
}

function placeOf(line: string): Place {
  const [name = '', mainName, region = '', country = '', latitude, longitude, population] = line.split('\t');
  return {
    name: mainName || name,
    region,
    country,
    latitude: Number(latitude),
    longitude: Number(longitude),
    population: Number(population),
  };
}
