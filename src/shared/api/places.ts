import { z } from 'zod';

export const place = z.object({
  name: z.string(),
  /** The state or province where it is known, such as "TX"; otherwise empty. */
  region: z.string(),
  /** ISO 3166-1 alpha-2. */
  country: z.string(),
  latitude: z.number(),
  longitude: z.number(),
  population: z.number(),
});
export type Place = z.infer<typeof place>;
