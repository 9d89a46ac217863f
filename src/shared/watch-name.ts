import type { AnyWatch } from './api/watches.ts';
import { countryName } from './countries/countries.ts';

export function watchName({ collection, watch }: AnyWatch): string {
  switch (collection) {
    case 'sites':
    case 'suppliers':
      return watch.name;
    case 'trips':
      return `${watch.traveller}: ${watch.legs.map(({ place }) => place).join(', ')}`;
    case 'products':
      return `${watch.vendor} ${watch.name}`.trim();
    case 'countries':
      return countryName(watch.country);
    case 'keywords':
      return watch.keyword;
  }
}

/** A product's `otherNames` may hold anything that a script put there. Only its texts are names. */
export function otherNamesOf({ otherNames }: { otherNames?: unknown }): string[] {
  return [otherNames].flat().filter((name): name is string => typeof name === 'string' && name.trim() !== '');
}
