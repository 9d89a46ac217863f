import { Refusal } from '#server/platform/refusal.ts';
import { countryName } from '#shared/countries/countries.ts';
import { SEVERITY_LEVELS } from '#shared/feeds/events.ts';
import { type Fields, textAt } from '#shared/fields.ts';
import { otherNamesOf } from '#shared/watches/fields.ts';
import { type Column, WATCH_KINDS, type WatchCollection } from '#shared/watches/kinds.ts';
import { checkWatch } from '../../stored-form.ts';
import { dayOf } from '../cells/days.ts';
import { lenientValues } from '../lenient-columns.ts';
import { countryCodeOf, readArea } from './area.ts';
import { type Cells, type Conversion, type Layout, withoutBlanks } from './layout.ts';

const sites: Conversion<'sites'> = {
  tellingFields: ['city', 'latitude', 'coordinates'],

  read(cells, conventions) {
    const name = conventions.headings.name ? cells.name : (cells.name ?? cells.city);
    if (!name) throw new Refusal('invalid', 'Name is empty.');
    const threshold = SEVERITY_LEVELS.find((level) => level === cells.threshold?.toLowerCase());
    if (cells.threshold && !threshold) {
      throw new Refusal(
        'invalid',
        `Threshold "${cells.threshold}" is not one of ${SEVERITY_LEVELS.join(', ')}.`,
      );
    }
    const { fields, ...found } = readArea(cells, cells.city, conventions);
    return { fields: withoutBlanks({ name, ...fields, threshold, people: cells.people }), ...found };
  },

  write: ({ name, country, latitude, longitude, radiusKm, threshold, people }) => [
    { name, country, latitude, longitude, radiusKm, threshold, people },
  ],
};

const trips: Conversion<'trips'> = {
  read(cells, conventions) {
    const { traveller, contact, place } = cells;
    const [from, to] = [
      dayOf(cells.from ?? '', 'From', conventions),
      dayOf(cells.to ?? '', 'To', conventions),
    ];
    if (to < from) throw new Refusal('invalid', `The last day, ${to}, is before the first, ${from}.`);
    const area = readArea(cells, place, conventions);
    const fields = withoutBlanks({ traveller, contact, legs: [{ place, ...area.fields, from, to }] });
    // Checked leg by leg, so that a message names the row at fault and not the trip's first.
    checkWatch('trips', { ...fields, id: '' });
    return { ...area, fields };
  },

  write: ({ traveller, contact, legs }) => legs.map((leg) => ({ traveller, contact, ...leg })),
};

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
  const own: Conversion<Name> = CONVERSIONS[collection] ?? {
    read: (cells) => ({ fields: plain(cells) }),
    write: (watch) => [plain(watch)],
  };
  return {
    ...own,
    read(cells, conventions) {
      const { fields, ...found } = own.read(cells, conventions);
      return { ...found, fields: withoutBlanks({ ...fields, ...lenientValues(collection, cells) }) };
    },
    write: (watch) => own.write(watch).map((row) => ({ ...row, ...lenientValues(collection, watch) })),
    columns: { ...columns, id: ID_COLUMN },
  };
}
