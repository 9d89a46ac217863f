import { z } from 'zod';
import { ARTICLE_COLLECTIONS } from '../articles/kinds.ts';

/** What the three kinds have in common. Their text fields are read with `textAt`. */
export const article = z.looseObject({
  id: z.string(),
  version: z.number(),
  title: z.string().optional(),
  subSection: z.string().optional(),
  tags: z.array(z.string()),
  draft: z.boolean(),
  createdAt: z.string(),
  updatedAt: z.string(),
  /** The email address of the user who created it. */
  author: z.string().optional(),
});
export type Article = z.infer<typeof article>;

export const searchHit = z.object({
  id: z.string(),
  source: z.enum(ARTICLE_COLLECTIONS),
  draft: z.boolean(),
  title: z.string().optional(),
  name: z.string().optional(),
  context: z.string().optional(),
  overview: z.string().optional(),
  description: z.string().optional(),
});
export type SearchHit = z.infer<typeof searchHit>;
