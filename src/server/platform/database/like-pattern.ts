import { type Expression, sql } from 'kysely';
import type { SearchTable } from './engine.ts';

/** `%`, `_` and the backslash in the needle are just characters. */
export function rowsLike(table: SearchTable, needle: string): Expression<number> {
  const pattern = `%${needle.replace(/[\\%_]/g, '\\$&')}%`;
  return sql<number>`(select seq from ${sql.table(table)} where text like ${pattern} escape ${'\\'})`;
}
