import { countryByCodeOrName } from '#shared/countries/countries.ts';
import type { WatchCollection } from '#shared/watchlist.ts';
import { COUNTRY_HEADINGS } from './area.ts';
import { type Column, type Layout, withoutBlanks } from './layout.ts';
import { sites } from './sites.ts';
import { trips } from './trips.ts';

/** A comma separates names, except the one in "Acme, Inc." */
const COMMA = /,(?! *(?:inc|ltd|llc|llp|l\.?p|co|corp|plc|gmbh|s\.?a|s\.?l)\b)/i;

const suppliers: Layout<'suppliers'> = {
  columns: {
    name: {
      label: 'Name',
      headings:
        'supplier name, company name, vendor name, supplier, company, organisation, organization, name, legal name, vendor, third party, suppliers, companies, vendors, firma, lieferant, fournisseur, nom, nombre',
      required: true,
    },
    otherNames: {
      label: 'Other names',
      headings:
        'other names, other name, aliases, alias, aka, also known as, alternative names, trading name, dba',
    },
    domain: {
      label: 'Domain',
      headings:
        'domain, domain name, domains, website, company website, web, url, website url, web address, homepage, webseite, site web',
    },
  },
  namedBy: ['name'],
  read({ name, otherNames: written, domain }) {
    const names = written?.split([/[;\n]/, /\|/].find((separator) => separator.test(written)) ?? COMMA);
    const otherNames = names?.map((each) => each.trim()).filter(Boolean);
    return { fields: withoutBlanks({ name, otherNames, domain }) };
  },
  write({ name, otherNames, domain }) {
    const listed = otherNames.join('; ');
    // Without a semicolon, a lone name would be split at its comma when it is read back.
    return [
      { name, otherNames: otherNames.length === 1 && /[,|]/.test(listed) ? `${listed};` : listed, domain },
    ];
  },
};

const products: Layout<'products'> = {
  columns: {
    vendor: {
      label: 'Vendor',
      headings:
        'vendor, vendor name, vendor project, manufacturer, publisher, maker, make, supplier, company, hersteller',
    },
    name: {
      label: 'Product',
      headings: 'product, product name, software, software name, application, name, model, products, produkt',
      required: true,
    },
  },
  namedBy: ['vendor', 'name'],
  read: ({ vendor, name }) => ({ fields: withoutBlanks({ vendor, name }) }),
  write: ({ vendor, name }) => [{ vendor, name }],
};

const countries: Layout<'countries'> = {
  columns: {
    country: { label: 'Country', headings: `${COUNTRY_HEADINGS}, countries, code, name`, required: true },
  },
  namedBy: ['country'],
  read: ({ country = '' }) => ({ fields: { country: countryByCodeOrName(country)?.code ?? country } }),
  write: ({ country }) => [{ country: countryByCodeOrName(country)?.name ?? country }],
};

const keywords: Layout<'keywords'> = {
  columns: {
    keyword: {
      label: 'Keyword',
      headings: 'keyword, keywords, search term, term, terms, phrase, word, name',
      required: true,
    },
  },
  namedBy: ['keyword'],
  read: ({ keyword }) => ({ fields: { keyword } }),
  write: ({ keyword }) => [{ keyword }],
};

const LAYOUTS: { [Name in WatchCollection]: Layout<Name> } = {
  sites,
  trips,
  suppliers,
  products,
  countries,
  keywords,
};

/** Lets an exported row be renamed and still find its watch. Other lists' "ID" columns are not taken for it. */
const ID_COLUMN: Column = { label: 'Watchfloor ID', headings: 'watchfloor id' };

export function layoutOf<Name extends WatchCollection>(collection: Name): Layout<Name> {
  const layout = LAYOUTS[collection];
  return { ...layout, columns: { ...layout.columns, id: ID_COLUMN } };
}
