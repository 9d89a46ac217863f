import { z } from 'zod';
import { ARTICLE_COLLECTIONS } from '../articles/kinds.ts';
import { ENTITY_TYPES } from '../entities.ts';

const id = z.string().min(1).max(256);

/** What "Add to brief" is pressed on. */
export const lineSubject = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('story'), id }),
  z.object({ kind: z.literal('incident'), id }),
  z.object({ kind: z.literal('article'), collection: z.enum(ARTICLE_COLLECTIONS), id }),
  z.object({ kind: z.literal('entity'), type: z.enum(ENTITY_TYPES), value: z.string().min(1).max(2048) }),
]);
export type LineSubject = z.infer<typeof lineSubject>;

export const addedLine = z.object({ isNew: z.boolean().describe('False if the draft had it already') });
export type AddedLine = z.infer<typeof addedLine>;
