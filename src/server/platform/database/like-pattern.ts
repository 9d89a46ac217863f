import { type Expression, type SqlBool, sql } from 'kysely';
import type { SearchTable } from './engine.ts';

/** `%`, `_` and the backslash in the needle are just characters. */
export function containing(column: string | Expression<unknown>, needle: string): Expression<SqlBool> {
  const text = typeof column === 'string' ? sql.ref(column) : column;
  return sql<SqlBool>`${text} like ${`%${needle.replace(/[\\%_]/g, '\\$&')}%`} escape ${'\\'}`;
}

export function rowsLike(table: SearchTable, needle: string): Expression<number> {
  return sql<number>`(select seq from ${sql.table(table)} where ${containing('text', needle)})`;
}
