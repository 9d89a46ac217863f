import { type SelectQueryBuilder, sql } from 'kysely';
import type { Fields } from '#shared/fields.ts';

/** Half a surrogate pair is not text, and PostgreSQL can't read JSON that holds one. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, (_key, part: unknown) =>
    typeof part === 'string' ? part.toWellFormed() : part,
  );
}

/** Nothing is validated, so use it only for columns that `toJson` wrote. */
export function fromJson<Value = Fields>(text: string): Value {
  return JSON.parse(text);
}

/** Counts the rows of a query that has no selection yet. */
export async function countRows<Tables, Name extends keyof Tables>(
  query: SelectQueryBuilder<Tables, Name, object>,
): Promise<number> {
  const counting = query.select(sql<number>`count(*)`.as('total')).$castTo<{ total: number }>();
  return (await counting.executeTakeFirstOrThrow()).total;
}
