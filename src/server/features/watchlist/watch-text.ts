import type { AnyWatch } from '#shared/api/watches.ts';
import { countryName } from '#shared/countries/countries.ts';
import { textFilter } from '#shared/text-filter.ts';
import { extraOf, otherNamesOf, watchName } from '#shared/watches/fields.ts';

/** Tells whether all the words are in a watch's name, other names, domain, people, countries or other columns. */
export function holdsTexts(texts: readonly string[]): (any: AnyWatch) => boolean {
  const filters = texts.map(textFilter);
  return (any) =>
    filters.every((holds) =>
      holds([watchName(any), ...detailsOf(any), ...Object.values(extraOf(any.watch))]),
    );
}

function detailsOf({ collection, watch }: AnyWatch): (string | null | undefined)[] {
  switch (collection) {
    case 'sites':
      return [watch.people, watch.country && countryName(watch.country)];
    case 'trips':
      return [watch.contact, ...watch.legs.map(({ country }) => country && countryName(country))];
    case 'suppliers':
      return [watch.domain, ...watch.otherNames];
    case 'products':
      return otherNamesOf(watch);
    default:
      return [];
  }
}
