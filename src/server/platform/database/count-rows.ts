import { type SelectQueryBuilder, sql } from 'kysely';

/** Counts the rows of a query that has no selection yet. */
export async function countRows<Tables, Name extends keyof Tables>(
  query: SelectQueryBuilder<Tables, Name, object>,
): Promise<number> {
  const counting = query.select(sql<number>`count(*)`.as('total')).$castTo<{ total: number }>();
  return (await counting.executeTakeFirstOrThrow()).total;
}
