import { parse as parseDomain } from 'tldts';
import { refusalOfFields, refuseField } from '#server/platform/refusal.ts';
import { type AnyWatch, WATCH_FIELDS, type WatchFields } from '#shared/api/watches.ts';
import { countryAt } from '#shared/countries/country-at.ts';
import { readCountry } from '#shared/countries/read-country.ts';
import type { Position } from '#shared/distance.ts';
import type { Fields } from '#shared/fields.ts';
import type { WatchCollection } from '#shared/watches/kinds.ts';
import { wordsOf } from '#shared/words.ts';

/** The watch in its stored form. Throws a refusal that names the field which is missing or wrong. */
export function checkWatch(collection: WatchCollection, document: Fields & { id: string }): AnyWatch {
  const { id } = document;
  switch (collection) {
    case 'sites':
      return { collection, watch: { ...located(parsed(collection, document)), id } };
    case 'trips': {
      const trip = parsed(collection, document);
      const legs = trip.legs.map(located).sort((one, other) => one.from.localeCompare(other.from));
      return { collection, watch: { ...trip, legs, id } };
    }
    case 'suppliers': {
      const supplier = parsed(collection, document);
      return {
        collection,
        watch: { ...supplier, domain: supplier.domain ? hostOf(supplier.domain) : null, id },
      };
    }
    case 'products':
      return { collection, watch: { ...parsed(collection, document), id } };
    case 'countries': {
      const watch = parsed(collection, document);
      return { collection, watch: { ...watch, country: codeOf(watch.country), id } };
    }
    case 'keywords': {
      const watch = parsed(collection, document);
      if (wordsOf(watch.keyword).length === 0) refuseField('keyword', 'must have a letter or a digit');
      return { collection, watch: { ...watch, id } };
    }
  }
}

function parsed<Name extends WatchCollection>(collection: Name, document: Fields): WatchFields<Name> {
  const { data, error } = WATCH_FIELDS[collection].safeParse(document);
  if (!error) return data as WatchFields<Name>;
  throw refusalOfFields(error.issues.map(({ path, message }) => ({ field: path.join('.'), message })));
}

function located<Area extends Position & { country?: string | null }>(area: Area): Area {
  return { ...area, country: area.country ? codeOf(area.country) : countryAt(area) };
}

function codeOf(written: string): string {
  const country = readCountry(written);
  if (!country) refuseField('country', `"${written}" is not the name or two-letter code of a country`);
  return country.code;
}

function hostOf(written: string): string {
  const { hostname, domain } = parseDomain(written);
  if (!hostname || !domain) refuseField('domain', `"${written}" is not a domain, such as example.com`);
  return hostname.replace(/^www\.(?=.+\.)/, '');
}
