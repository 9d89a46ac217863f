import { type Expression, type SqlBool, sql } from 'kysely';
import type { SearchTable } from './engine.ts';

/** `%`, `_` and the backslash in the needle are just characters. */
function patternOf(needle: string): string {
  return `%${needle.replace(/[\\%_]/g, '\\$&')}%`;
}

export function containing(column: string, needle: string): Expression<SqlBool> {
  return sql<SqlBool>`${sql.ref(column)} like ${patternOf(needle)} escape ${'\\'}`;
}

/** For text that is not stored folded. SQLite lowers only ASCII, so it must lower the needle too, or they would differ. */
export function containingInAnyCase(text: Expression<unknown>, needle: string): Expression<SqlBool> {
  return sql<SqlBool>`lower(${text}) like lower(${patternOf(needle)}) escape ${'\\'}`;
}

export function rowsLike(table: SearchTable, needle: string): Expression<number> {
  return sql<number>`(select seq from ${sql.table(table)} where ${containing('text', needle)})`;
}
