import { z } from 'zod';

export const askRequest = z.object({
  question: z.string().trim().min(1, 'Write a question.').max(1000),
});

const citation = z.object({
  /** With `id`, it names a document at /api/collections/{collection}/{id}. */
  collection: z.string(),
  id: z.string(),
  title: z.string(),
  /** The portal's own screen for the item: a path that starts with a slash. */
  address: z.string(),
});
export type Citation = z.infer<typeof citation>;

export const askReply = z.object({
  /** Plain text in lines. The mark [1] stands for the first citation. */
  answer: z.string(),
  citations: z.array(citation),
  /** The portal only quotes. A model, where an admin has set one, words the answer itself. */
  writtenBy: z.enum(['portal', 'model']),
});
export type AskReply = z.infer<typeof askReply>;
