import { z } from 'zod';

export const attachment = z.object({
  id: z.string(),
  name: z.string(),
  /** Found from the content, never from the name or the upload's header. */
  type: z.string(),
  size: z.number(),
});
export type Attachment = z.infer<typeof attachment>;
