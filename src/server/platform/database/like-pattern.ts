import { type Expression, type SqlBool, sql } from 'kysely';
import { plainSigns } from '#shared/text.ts';

/** `%`, `_` and the backslash in the needle are just characters. */
function patternOf(needle: string): string {
  return `%${needle.replace(/[\\%_]/g, '\\$&')}%`;
}

export function containing(column: string, needle: string): Expression<SqlBool> {
  return sql<SqlBool>`${sql.ref(column)} like ${patternOf(needle)} escape ${'\\'}`;
}

/** SQL has no `fold`, so it replaces the commonest typeset signs one by one. */
const TYPESET_SIGNS = [...'‘’“”‐‑–—'];

/** For text that is not stored folded. SQLite lowers only ASCII, so it must lower the needle too, or they would differ. */
export function containingInAnyCase(text: Expression<unknown>, needle: string): Expression<SqlBool> {
  const signs = TYPESET_SIGNS.filter((sign) => plainSigns(needle).includes(plainSigns(sign)));
  const plainly = (typeset: Expression<unknown>): Expression<unknown> =>
    signs.reduce((rest, sign) => sql`replace(${rest}, ${sign}, ${plainSigns(sign)})`, typeset);
  return sql<SqlBool>`lower(${plainly(text)}) like lower(${plainly(sql.val(patternOf(needle)))}) escape ${'\\'}`;
}
