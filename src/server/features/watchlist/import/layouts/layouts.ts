import { countryName } from '#shared/countries/countries.ts';
import { type Fields, textAt } from '#shared/fields.ts';
import { otherNamesOf } from '#shared/watches/fields.ts';
import type { Column, WatchCollection } from '#shared/watches/kinds.ts';
import { WATCH_KINDS } from '#shared/watches/kinds.ts';
import { checkWatch } from '../../stored-form.ts';
import { countryCodeOf } from './area.ts';
import type { Cells } from './layout.ts';
import { type Conversion, type Layout, withoutBlanks } from './layout.ts';
import { sites, trips } from './places.ts';

/** A comma separates names, except the one in "Acme, Inc." */
const COMMA = /,(?! *(?:inc|ltd|llc|llp|l\.?p|co|corp|plc|gmbh|s\.?a|s\.?l)\b)/i;

function namesIn(written: string | undefined): string[] | undefined {
  const names = written?.split([/[;\n]/, /\|/].find((separator) => separator.test(written)) ?? COMMA);
  return names?.map((each) => each.trim()).filter(Boolean);
}

function listOf(names: string[]): string {
  const listed = names.join('; ');
  // Without a semicolon, a lone name would be split at its comma when it is read back.
  return names.length === 1 && /[,|]/.test(listed) ? `${listed};` : listed;
}

const suppliers: Conversion<'suppliers'> = {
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

const products: Conversion<'products'> = {
  read: ({ vendor, name, otherNames }) => ({
    fields: withoutBlanks({ vendor, name, otherNames: namesIn(otherNames) }),
  }),
  write: (product) => [
    { vendor: product.vendor, name: product.name, otherNames: listOf(otherNamesOf(product)) },
  ],
};

const countries: Conversion<'countries'> = {
  read: ({ country = '' }) => ({ fields: { country: countryCodeOf(country) } }),
  write: ({ country }) => [{ country: countryName(country) }],
};

/** A kind that is not listed has one cell for each field, taken as it is. */
const CONVERSIONS: { [Name in WatchCollection]?: Conversion<Name> } = {
  sites,
  trips,
  suppliers,
  products,
  countries,
};

/** Lets an exported row be renamed and still find its watch. Other lists' "ID" columns are not taken for it. */
const ID_COLUMN: Column = { label: 'Watchfloor ID', headings: 'watchfloor id' };

export function layoutOf<Name extends WatchCollection>(collection: Name): Layout<Name> {
  const { columns } = WATCH_KINDS[collection];
  const plain = (watch: Fields): Cells =>
    Object.fromEntries(Object.keys(columns).map((field) => [field, textAt(watch, field) || undefined]));
  return {
    read: (cells) => ({ fields: withoutBlanks(plain(cells)) }),
    write: (watch) => [plain(watch)],
    ...CONVERSIONS[collection],
    columns: { ...columns, id: ID_COLUMN },
  };
}
