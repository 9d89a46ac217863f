// Writes src/server/platform/places/cities.json. Run: npx tsx scripts/places/build.ts
import { writeFileSync } from 'node:fs';
import { brotliCompressSync } from 'node:zlib';
import { placeKey } from '#server/platform/places/gazetteer.ts';
import { type Town, towns } from '../countries/towns.ts';
import { divisionsOf, regionOf } from './divisions.ts';
import { namesOf, OTHER_NAMES } from './other-names.ts';

const LEAST_POPULATION = 5000;

function linesOf(town: Town): { key: string; line: string }[] {
  const [longitude, latitude] = town.loc.coordinates.map((degrees) => Number(degrees.toFixed(3)));
  const divisions = divisionsOf(town);
  return namesOf(town).map((name) => {
    const mainName = name === town.name ? '' : town.name;
    const cells = [name, mainName, regionOf(town), town.country, latitude, longitude, town.population];
    return { key: placeKey(name), line: `${[...cells, ...divisions].join('\t')}\n` };
  });
}

/** The seats of countries and provinces count however small they are, so that each province has a town. */
const chosen = towns.filter(
  ({ population, featureCode }) => population >= LEAST_POPULATION || ['PPLC', 'PPLA'].includes(featureCode),
);
for (const [country, cities] of Object.entries(OTHER_NAMES)) {
  for (const name of Object.keys(cities)) {
    if (!chosen.some((town) => town.country === country && town.name === name))
      throw new Error(`${country} has no ${name}.`);
  }
}

const lines = chosen
  .flatMap(linesOf)
  .sort((one, other) => Number(one.key > other.key) - Number(one.key < other.key));
const file = {
  credit: 'GeoNames (geonames.org), CC BY 4.0. Made by scripts/places/build.ts.',
  brotli: brotliCompressSync(lines.map(({ line }) => line).join('')).toString('base64'),
};
writeFileSync(
  new URL('../../src/server/platform/places/cities.json', import.meta.url),
  `${JSON.stringify(file, null, 2)}\n`,
);
console.log(`${chosen.length} places under ${lines.length} names`);
