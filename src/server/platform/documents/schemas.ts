import { z } from 'zod';
import type { Filters, ListQuery } from './collection.ts';

const MAX_PAGE_SIZE = 1000;

export const documentId = z.string().regex(/^(?!\.\.?$)[^\p{Cc}\p{Cs}]{1,256}$/u, {
  error: 'must be 1 to 256 printable characters, and not . or ..',
});

export const anyDocument = z.looseObject({ id: z.string() });

export const paging = z.object({
  limit: z.coerce.number().int().min(0).max(MAX_PAGE_SIZE).default(100),
  offset: z.coerce.number().int().min(0).default(0),
});

/** A filter may be repeated. A name that is no filter is refused, so a typo can't pass for "everything". */
export function listQuery(filters: Record<string, z.ZodType<string>>): z.ZodType<ListQuery> {
  const repeatable = Object.entries(filters).map(([name, value]) => [
    name,
    z.preprocess((given) => [given].flat(), z.array(value).max(100)).optional(),
  ]);
  const shape: Record<string, z.ZodType<Filters[string]>> = Object.fromEntries(repeatable);
  return z.strictObject({ ...shape, ...paging.shape }).transform(({ limit, offset, ...given }) => ({
    filters: given,
    limit,
    offset,
  }));
}

/** A filter for each of the names, taking any text. */
export function textFilters(names: readonly string[]): Record<string, z.ZodType<string>> {
  return Object.fromEntries(names.map((name) => [name, z.string()]));
}
