import { z } from 'zod';
import { paging } from '#server/platform/documents/schemas.ts';
import { government } from '#shared/api/advice.ts';

const unlessBlank = (given: unknown): unknown => given || undefined;
const countryCode = z
  .string()
  .regex(/^[a-z]{2}$/i, 'must be a two-letter ISO 3166 code')
  .toUpperCase();

export const adviceQuery = paging.extend({
  country: z.preprocess(unlessBlank, countryCode.optional()),
  government: z.preprocess(unlessBlank, government.optional()),
});
export type AdviceQuery = z.infer<typeof adviceQuery>;
