// What code outside `database/` needs for its queries, from one place.

export type { Db } from './database/engine.ts';
export * from './database/engine-of.ts';
export * from './database/prepared.ts';
export * from './database/rows.ts';
export * from './database/settings.ts';
export type { Tables } from './database/tables/tables.ts';
