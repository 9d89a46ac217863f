import { z } from 'zod';
import { SEVERITY_LEVELS } from '../feeds/events.ts';
import { DEFAULT_RADIUS_KM, DEFAULT_THRESHOLD, type WatchCollection } from '../watches/kinds.ts';

const name = z.string().trim().min(1, { error: 'must not be empty' }).max(300);
const remark = z.string().trim().max(2000);
const country = z.string().max(100).describe('Stored as ISO 3166-1 alpha-2; a name is understood too');

const area = {
  latitude: z.number().min(-90).max(90),
  longitude: z.number().min(-180).max(180),
  radiusKm: z.number().positive().max(20_000).default(DEFAULT_RADIUS_KM),
  /** Found from the position unless it is given. */
  country: country.nullish(),
};

export const siteFields = z.looseObject({
  name,
  ...area,
  threshold: z
    .enum(SEVERITY_LEVELS)
    .default(DEFAULT_THRESHOLD)
    .describe('Lesser events are listed, but notify nobody'),
  people: remark.optional().describe('Who is there, and how to reach them'),
});

export const leg = z
  .object({ place: name, ...area, from: z.iso.date(), to: z.iso.date() })
  .refine(({ from, to }) => from <= to, { error: 'must not be before the first day', path: ['to'] });
export type Leg = z.infer<typeof leg>;

export const tripFields = z.looseObject({
  traveller: name,
  contact: remark.optional(),
  legs: z.array(leg).min(1).max(100),
});

const supplierFields = z.looseObject({
  name,
  otherNames: z.array(name).max(50).default([]),
  domain: z.string().trim().max(300).nullish().describe('A web address is reduced to its host'),
});

const productFields = z.looseObject({
  vendor: z.string().trim().max(300).default(''),
  name,
  // Release 0.1.0 kept a field of this name whatever its type, so none is refused. Read it with `otherNamesOf`.
  otherNames: z
    .unknown()
    .optional()
    .describe('A list of texts: other names under which its flaws are listed'),
});

export const WATCH_FIELDS = {
  sites: siteFields,
  trips: tripFields,
  suppliers: supplierFields,
  products: productFields,
  countries: z.looseObject({ country }),
  keywords: z.looseObject({ keyword: name }),
} satisfies Record<WatchCollection, z.ZodObject>;

/** A watch as it is sent, where fields with a default may be left out. */
export type WatchInput<Name extends WatchCollection> = z.input<(typeof WATCH_FIELDS)[Name]>;
export type WatchFields<Name extends WatchCollection> = z.infer<(typeof WATCH_FIELDS)[Name]>;
export type Watch<Name extends WatchCollection> = WatchFields<Name> & { id: string };

/** Any watch, told apart by its collection. */
export type AnyWatch = {
  [Name in WatchCollection]: { collection: Name; watch: Watch<Name> };
}[WatchCollection];
