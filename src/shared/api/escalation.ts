import { z } from 'zod';
import { LONGEST_WAIT_MINUTES, MOST_STEPS } from '../escalation.ts';
import { alertFilter } from './delivery.ts';
import { basedOn, versioned } from './versions.ts';

const WAIT = { error: `must be a whole number of minutes, from 1 to ${LONGEST_WAIT_MINUTES}` };

const step = z.object({
  afterMinutes: z
    .number(WAIT)
    .int(WAIT)
    .min(1, WAIT)
    .max(LONGEST_WAIT_MINUTES, WAIT)
    .describe('After the incident was raised, or after the step before'),
  kind: z.enum(['person', 'channel']),
  id: z.string().min(1, { error: 'must be chosen' }).max(256).describe("The account's or the channel's"),
});
export type Step = z.infer<typeof step>;

const settings = alertFilter.extend({
  name: z.string().trim().min(1, { error: 'must not be empty' }).max(100),
  lowestLevel: z.enum(['severe', 'extreme']),
  steps: z.array(step).min(1, { error: 'must have at least one' }).max(MOST_STEPS),
});
export type ChainSettings = z.infer<typeof settings>;

export const newChain = settings.partial({ watchKinds: true, lowestLevel: true, countries: true });
export type NewChain = z.infer<typeof newChain>;

export const chainChanges = settings.extend(basedOn).partial();
export type ChainChanges = z.infer<typeof chainChanges>;

export const chain = settings.extend({
  ...versioned,
  id: z.string(),
  steps: z.array(
    step.extend({
      name: z.string().describe("The person's address, or the channel's name"),
      problem: z.string().nullable().describe('Why the step is skipped at present'),
    }),
  ),
});
export type Chain = z.infer<typeof chain>;
