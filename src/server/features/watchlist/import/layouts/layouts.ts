import { countryName } from '#shared/countries/countries.ts';
import { otherNamesOf } from '#shared/watches/fields.ts';
import type { WatchCollection } from '#shared/watches/kinds.ts';
import { checkWatch } from '../../stored-form.ts';
import { COUNTRY_HEADINGS, countryCodeOf } from './area.ts';
import { type Column, type Layout, withoutBlanks } from './layout.ts';
import { sites, trips } from './places.ts';

/** A comma separates names, except the one in "Acme, Inc." */
const COMMA = /,(?! *(?:inc|ltd|llc|llp|l\.?p|co|corp|plc|gmbh|s\.?a|s\.?l)\b)/i;

const OTHER_NAMES: Column = {
  label: 'Other names',
  headings:
    'other names, other name, aliases, alias, aka, also known as, alternative names, trading name, dba',
};

function namesIn(written: string | undefined): string[] | undefined {
  const names = written?.split([/[;\n]/, /\|/].find((separator) => separator.test(written)) ?? COMMA);
  return names?.map((each) => each.trim()).filter(Boolean);
}

function listOf(names: string[]): string {
  const listed = names.join('; ');
  // Without a semicolon, a lone name would be split at its comma when it is read back.
  return names.length === 1 && /[,|]/.test(listed) ? `${listed};` : listed;
}

const suppliers: Layout<'suppliers'> = {
  columns: {
    name: {
      label: 'Name',
      headings:
        'supplier name, company name, vendor name, supplier, company, organisation, organization, name, legal name, vendor, third party, suppliers, companies, vendors, firma, lieferant, fournisseur, nom, nombre',
      required: true,
    },
    otherNames: OTHER_NAMES,
    domain: {
      label: 'Domain',
      headings:
        'domain, domain name, domains, website, company website, web, url, website url, web address, homepage, webseite, site web',
    },
  },
  read({ name, otherNames, domain }) {
    const fields = withoutBlanks({ name, otherNames: namesIn(otherNames), domain });
    // Rows are compared by their domains, so a web address is reduced to its host at once.
    return {
      fields: domain
        ? { ...fields, domain: checkWatch('suppliers', { ...fields, id: '' }).watch.domain }
        : fields,
    };
  },
  write: ({ name, otherNames, domain }) => [{ name, otherNames: listOf(otherNames), domain }],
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
      headings:
        'product, product name, software, software name, application, application name, name, display name, model, products, produkt',
      required: true,
    },
    otherNames: OTHER_NAMES,
  },
  read: ({ vendor, name, otherNames }) => ({
    fields: withoutBlanks({ vendor, name, otherNames: namesIn(otherNames) }),
  }),
  write: (product) => [
    { vendor: product.vendor, name: product.name, otherNames: listOf(otherNamesOf(product)) },
  ],
};

const countries: Layout<'countries'> = {
  columns: {
    country: { label: 'Country', headings: `${COUNTRY_HEADINGS}, countries, code, name`, required: true },
  },
  read: ({ country = '' }) => ({ fields: { country: countryCodeOf(country) } }),
  write: ({ country }) => [{ country: countryName(country) }],
};

const keywords: Layout<'keywords'> = {
  columns: {
    keyword: {
      label: 'Keyword',
      headings: 'keyword, keywords, search term, term, terms, phrase, word, name',
      required: true,
    },
  },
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
