import { z } from 'zod';
import { WATCH_KINDS, type WatchCollection, type WatchSchema } from '../watches/kinds.ts';

const schemas = Object.entries(WATCH_KINDS).map(([name, { schema }]) => [name, schema(z)]);
export const WATCH_FIELDS: { [Name in WatchCollection]: WatchSchema<Name> } = Object.fromEntries(schemas);

export const { sites: siteFields, trips: tripFields } = WATCH_FIELDS;
export const leg = tripFields.shape.legs.element;
export type Leg = z.infer<typeof leg>;

/** A watch as it is sent, where fields with a default may be left out. */
export type WatchInput<Name extends WatchCollection> = z.input<WatchSchema<Name>>;
export type WatchFields<Name extends WatchCollection> = z.infer<WatchSchema<Name>>;
export type Watch<Name extends WatchCollection> = WatchFields<Name> & { id: string };

/** Any watch, told apart by its collection. */
export type AnyWatch = {
  [Name in WatchCollection]: { collection: Name; watch: Watch<Name> };
}[WatchCollection];
