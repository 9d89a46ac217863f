import type { z } from 'zod';
import { countryName } from '../countries/countries.ts';
import { SEVERITY_LEVELS, type SeverityLevel } from '../feeds/events.ts';

export const WATCH_COLLECTIONS = [
  'sites',
  'trips',
  'suppliers',
  'products',
  'countries',
  'keywords',
] as const;
export type WatchCollection = (typeof WATCH_COLLECTIONS)[number];

export const DEFAULT_RADIUS_KM = 100;
export const DEFAULT_THRESHOLD: SeverityLevel = 'moderate';

/** An event at a place raises an alert from this many days before a visit. */
export const DAYS_BEFORE_LEG = 14;

/** The most products whose catalogue entries one request may ask for. */
export const MOST_PRODUCTS_ASKED = 100;

/** Validation, the API, the audit record, the text filter, imports and exports all follow from this. */
export interface WatchKind<Schema extends z.ZodObject = z.ZodObject> {
  noun: string;
  /** For messages in which the noun alone could mean something else. */
  fullNoun?: string;
  /** It is given zod, which thus stays out of the browser's bundle. */
  schema(zod: typeof z): Schema;
  /** What the audit record calls its fields. */
  labels: Record<string, string>;
  nameOf(watch: z.output<Schema>): string;
  /** What the text filter searches besides the name. Only texts count. */
  textsOf?(watch: z.output<Schema>): unknown[];
  /** What tells it from another watch of the same name. */
  detailsOf?(watch: z.output<Schema>): unknown[];
  /** It can match falsely, so people can exclude matches. */
  matchesByName?: true;
  /** Two watches of one thing each raise an alert, because each has its own radius and people. */
  hasOwnAlerts?: true;
  /** Its spreadsheet's columns, by field. */
  columns: Record<string, Column>;
}

export interface Column {
  /** Its heading in exports and previews. */
  label: string;
  /** The headings that mean it, separated by commas. Where a file has several of them, the earliest here wins. */
  headings: string;
  required?: boolean;
  /** Read, but never exported. */
  importOnly?: boolean;
  /** Read, and also kept among the other columns, since a watch has no field for it. */
  kept?: boolean;
  /** A cell that cannot be read does not cost the row: it is kept among the other columns, with this warning. */
  keptIfUnread?: string;
}

const COUNTRY_HEADINGS =
  'country, country code, country name, country/region, iso, iso code, land, pays, pais';
const CITY_HEADINGS = 'city, town, city name, stadt, ort, ville, ciudad, location, place';

const AREA_COLUMNS: Record<string, Column> = {
  state: { label: 'State', headings: 'state, province, state/province', importOnly: true },
  country: { label: 'Country', headings: COUNTRY_HEADINGS },
  latitude: { label: 'Latitude', headings: 'latitude, lat, breitengrad, latitud, y' },
  longitude: { label: 'Longitude', headings: 'longitude, lng, lon, long, längengrad, longitud, x' },
  coordinates: {
    label: 'Coordinates',
    headings: 'coordinates, coords, lat/long, lat/lng, lat/lon, gps',
    importOnly: true,
  },
  radiusKm: {
    label: 'Radius (km)',
    headings: 'radius, radius km, radius in km, radius miles, radius mi, radius m, range, distance, km',
  },
};

const OTHER_NAMES: Column = {
  label: 'Other names',
  headings:
    'other names, other name, aliases, alias, aka, also known as, alternative names, trading name, dba',
};

const OWNER: Column = {
  label: 'Owner',
  headings:
    'owner email, owner email address, owner mail, owner, business owner, system owner, product owner, responsible',
  keptIfUnread: 'is not one email address, so nobody is told',
};

/** Fields that several kinds have. */
const common = (zod: typeof z) => {
  const country = zod.string().max(100).describe('Stored as ISO 3166-1 alpha-2; a name is understood too');
  return {
    name: zod.string().trim().min(1, { error: 'must not be empty' }).max(300),
    remark: zod.string().trim().max(2000),
    country,
    // Release 0.1.0 kept a field of this name whatever its type, so none is refused. Read it with `ownerOf`.
    owner: zod.unknown().optional().describe('An email address: who is told of its alerts'),
    area: {
      latitude: zod.number().min(-90).max(90),
      longitude: zod.number().min(-180).max(180),
      radiusKm: zod.number().positive().max(20_000).default(DEFAULT_RADIUS_KM),
      /** Found from the position unless it is given. */
      country: country.nullish(),
    },
  };
};

/** Lets the compiler infer a kind's fields from its schema. */
const kind = <Schema extends z.ZodObject>(definition: WatchKind<Schema>): WatchKind<Schema> => definition;

const sites = kind({
  noun: 'site',
  schema(zod) {
    const { name, area, remark, owner } = common(zod);
    return zod.looseObject({
      name,
      ...area,
      threshold: zod
        .enum(SEVERITY_LEVELS)
        .default(DEFAULT_THRESHOLD)
        .describe('Lesser events are listed, but notify nobody'),
      people: remark.optional().describe('Who is there, and how to reach them'),
      owner,
    });
  },
  labels: {
    name: 'Name',
    latitude: 'Latitude',
    longitude: 'Longitude',
    radiusKm: 'Radius (km)',
    country: 'Country',
    threshold: 'Notifies from',
    people: 'Who is there',
  },
  nameOf: ({ name }) => name,
  textsOf: ({ people, country }) => [people, country && countryName(country)],
  detailsOf: ({ latitude, longitude, country }) => [latitude, longitude, country && countryName(country)],
  hasOwnAlerts: true,
  columns: {
    name: {
      label: 'Name',
      headings:
        'site name, name, site, sites, location name, office, office name, facility, facility name, standort, nom, nombre, location',
    },
    city: { label: 'City', headings: CITY_HEADINGS, importOnly: true },
    ...AREA_COLUMNS,
    threshold: { label: 'Threshold', headings: 'threshold, alert threshold, minimum severity, severity' },
    people: { label: 'People', headings: 'people, who is there, staff, contact, contacts' },
    owner: OWNER,
  },
});

const trips = kind({
  noun: 'trip',
  schema(zod) {
    const { name, area, remark, owner } = common(zod);
    const leg = zod
      .object({ place: name, ...area, from: zod.iso.date(), to: zod.iso.date() })
      .refine(({ from, to }) => from <= to, { error: 'must not be before the first day', path: ['to'] });
    return zod.looseObject({
      traveller: name,
      contact: remark.optional(),
      legs: zod.array(leg).min(1).max(100),
      owner,
    });
  },
  labels: { traveller: 'Traveller', contact: 'Contact' },
  nameOf: ({ traveller, legs }) => `${traveller}: ${legs.map(({ place }) => place).join(', ')}`,
  textsOf: ({ contact, legs }) => [contact, ...legs.map(({ country }) => country && countryName(country))],
  detailsOf: ({ legs }) => [`${legs[0]?.from} to ${legs.at(-1)?.to}`],
  hasOwnAlerts: true,
  columns: {
    traveller: {
      label: 'Traveller',
      headings:
        'traveller, traveler, traveller name, traveler name, employee, employee name, passenger, person, who, full name, name',
      required: true,
    },
    contact: {
      label: 'Contact',
      headings: 'contact, contact details, phone, mobile, phone number, telephone, email',
    },
    place: {
      label: 'Place',
      headings: `destination, destination city, ${CITY_HEADINGS}, where`,
      required: true,
    },
    ...AREA_COLUMNS,
    from: {
      label: 'From',
      headings:
        'start date, from date, date from, arrival, arrival date, arrive, check in, first day, start, from, departure, departure date, depart',
      required: true,
    },
    to: {
      label: 'To',
      headings:
        'end date, to date, date to, return, return date, departure, departure date, depart, check out, last day, end, until, to',
      required: true,
    },
    trip: {
      label: 'Trip',
      headings: 'trip, trip id, trip name, booking, booking reference',
      importOnly: true,
      kept: true,
    },
    owner: OWNER,
  },
});

const suppliers = kind({
  noun: 'supplier',
  schema: (zod) =>
    zod.looseObject({
      name: common(zod).name,
      otherNames: zod.array(common(zod).name).max(50).default([]),
      domain: zod.string().trim().max(300).nullish().describe('A web address is reduced to its host'),
      // As with `owner`, no value is refused. Read it with `tierOf`.
      tier: zod
        .unknown()
        .optional()
        .describe('1 (critical) to 4 (low): sets the level of a claim against it'),
      owner: common(zod).owner,
    }),
  labels: { name: 'Name', otherNames: 'Other names', domain: 'Domain', tier: 'Tier' },
  nameOf: ({ name }) => name,
  textsOf: ({ domain, otherNames }) => [domain, ...otherNames],
  detailsOf: ({ domain }) => [domain],
  matchesByName: true,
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
    tier: {
      label: 'Tier',
      headings: 'tier, supplier tier, vendor tier, risk tier',
      keptIfUnread: 'is not 1 to 4, critical, high, medium or low, so it sets no level',
    },
    owner: OWNER,
  },
});

const products = kind({
  noun: 'product',
  schema: (zod) =>
    zod.looseObject({
      vendor: zod.string().trim().max(300).default(''),
      name: common(zod).name,
      // Release 0.1.0 kept a field of this name whatever its type, so none is refused. Read it with `otherNamesOf`.
      otherNames: zod
        .unknown()
        .optional()
        .describe('A list of texts: other names under which its flaws are listed'),
      owner: common(zod).owner,
    }),
  labels: { vendor: 'Vendor', name: 'Name', otherNames: 'Other names' },
  nameOf: ({ vendor, name }) => `${vendor} ${name}`.trim(),
  textsOf: ({ otherNames }) => [otherNames].flat(),
  matchesByName: true,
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
    owner: OWNER,
  },
});

const countries = kind({
  noun: 'country',
  fullNoun: 'watched country',
  schema: (zod) => zod.looseObject({ country: common(zod).country, owner: common(zod).owner }),
  labels: { country: 'Country' },
  nameOf: ({ country }) => countryName(country),
  columns: {
    country: { label: 'Country', headings: `${COUNTRY_HEADINGS}, countries, code, name`, required: true },
    owner: OWNER,
  },
});

const keywords = kind({
  noun: 'keyword',
  schema: (zod) => zod.looseObject({ keyword: common(zod).name, owner: common(zod).owner }),
  labels: { keyword: 'Keyword' },
  nameOf: ({ keyword }) => keyword,
  matchesByName: true,
  columns: {
    keyword: {
      label: 'Keyword',
      headings: 'keyword, keywords, search term, term, terms, phrase, word, name',
      required: true,
    },
    owner: OWNER,
  },
});

const KINDS = { sites, trips, suppliers, products, countries, keywords };

export type WatchSchema<Name extends WatchCollection> = ReturnType<(typeof KINDS)[Name]['schema']>;

export const WATCH_KINDS: Readonly<Record<WatchCollection, WatchKind>> = KINDS;
