import { z } from 'zod';
import { TLP_LEVELS } from '../tlp.ts';
import type { AskReply } from './ask.ts';
import { basedOn, versioned } from './versions.ts';

const endpoint = z.object({
  enabled: z.boolean(),
  url: z.string().trim().max(2000).describe('The base address, such as http://127.0.0.1:11434/v1'),
  model: z.string().trim().max(200),
  ceiling: z.enum(TLP_LEVELS).default('GREEN'),
});

export const modelSettings = endpoint.extend({ hasKey: z.boolean(), ...versioned });
export type ModelSettings = z.infer<typeof modelSettings>;

export const newModelSettings = endpoint.extend({
  ...basedOn,
  key: z
    .string()
    .trim()
    .max(4000)
    .regex(/^[!-~]*$/, 'A key has no spaces and no accented letters.')
    .optional()
    .describe('Left out, the stored key is kept. Empty, it is removed'),
});
export type NewModelSettings = z.infer<typeof newModelSettings>;

export const modelTest = z.object({ problem: z.string().nullable() });
export type ModelTest = z.infer<typeof modelTest>;

/** What every user may know, since their questions go there. Null while no model is on. */
export const modelInUse = endpoint.pick({ model: true, ceiling: true }).nullable();
export type ModelInUse = z.infer<typeof modelInUse>;

/** One line of a streamed answer. Each replaces the one before. */
export interface StreamedAnswer extends AskReply {
  finished: boolean;
  /** The portal's own lines on what the model was not sent. Their marks count on in `citations`. */
  heldBack?: string;
  /** Why the portal answered although a model is on. */
  modelSkipped?: 'failed' | 'held-back';
}
