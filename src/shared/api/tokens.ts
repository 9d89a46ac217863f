import { z } from 'zod';
import { TLP_LEVELS } from '../tlp.ts';

export const newToken = z.object({
  name: z.string().trim().min(1).max(100),
  access: z.enum(['read', 'write']).default('read').describe('Only admins have write tokens'),
  tlp: z
    .preprocess(
      (given) => (typeof given === 'string' ? given.toUpperCase().replace(/^TLP:/, '') : given),
      z.enum(TLP_LEVELS),
    )
    .default('GREEN')
    .describe('The ceiling: nothing marked above it is served. Only admins go above GREEN'),
  days: z.int().min(1).max(730).default(90).describe('How long it lasts'),
});
export type NewToken = z.infer<typeof newToken>;

export const apiToken = z.object({
  id: z.string(),
  name: z.string(),
  owner: z.string(),
  access: z.enum(['read', 'write']),
  tlp: z.enum(TLP_LEVELS),
  createdAt: z.string(),
  expiresAt: z.string(),
  lastUsedAt: z.string().nullable(),
});
export type ApiToken = z.infer<typeof apiToken>;

/** The only reply that holds the token itself. */
export const createdToken = apiToken.extend({ token: z.string() });
export type CreatedToken = z.infer<typeof createdToken>;
