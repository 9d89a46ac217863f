import { z } from 'zod';
import { FLAW_STAGES, FLAW_STATES, MOST_FLAWS_NAMED } from '../flaws.ts';
import { alert } from './alerts.ts';
import { basedOn, versioned } from './versions.ts';

const state = z.enum(FLAW_STATES);
const stage = z.enum(FLAW_STAGES);

/** A vulnerability, and what we are doing about it. There is one for each CVE, however many products have it. */
export const flaw = z.object({
  cve: z.string(),
  ...versioned,
  name: z.string().describe("The catalogue's name for it, or empty"),
  ransomware: z.boolean(),
  stage: stage.nullable().describe('Null if it matches none of our products, and nobody has taken it on'),
  state: state.nullable(),
  stateSet: z.object({ by: z.string(), at: z.string() }).nullable(),
  owner: z.string().nullable().describe("An email address. While it is null, its products' owners have it"),
  dueDate: z.string().nullable().describe("The catalogue's, unless someone has set another"),
  catalogueDueDate: z.string().nullable(),
  overdue: z.boolean().describe('It is in the stage `open`, and its due date was before today in UTC'),
  note: z.string(),
  products: z
    .array(
      z.object({
        id: z.string(),
        name: z.string(),
        owner: z.string().nullable(),
        confidence: alert.shape.confidence,
        alertId: z.string(),
      }),
    )
    .describe('Up to 20 of our products that it matches, the surest first'),
  productCount: z.number(),
  advisory: z
    .object({ id: z.string(), title: z.string(), draft: z.boolean() })
    .nullable()
    .describe('Our newest advisory that names it'),
});
export type Flaw = z.infer<typeof flaw>;

export const flawFilters = z
  .object({
    stage: z.enum([...FLAW_STAGES, 'overdue', 'all']).describe('`open` unless given'),
    cve: z
      .preprocess((given) => [given].flat(), z.array(z.string().max(100)).max(MOST_FLAWS_NAMED))
      .describe('Only these, which need not concern us. It may be repeated'),
    owner: z.string().max(300).describe("Its own owner, or else one of its products'"),
    watchId: z.string().max(256).describe('A product'),
    q: z.string().max(300).describe("Text in its id, owner or note, or in the catalogue's names"),
  })
  .partial();
export type FlawFilters = z.infer<typeof flawFilters>;

export const flawPage = z.object({
  items: z.array(flaw),
  total: z.number(),
  counts: z
    .record(z.enum([...FLAW_STAGES, 'overdue', 'all']), z.number())
    .describe('Under the other filters'),
});
export type FlawPage = z.infer<typeof flawPage>;

export const flawEdit = z
  .object({
    state: state.nullable(),
    owner: z.email({ error: 'must be an email address' }).max(300).toLowerCase().nullable(),
    dueDate: z.iso
      .date({ error: 'must be a day, such as 2027-03-25' })
      .nullable()
      .describe("Null goes back to the catalogue's"),
    note: z.string().trim().max(2000),
  })
  .partial()
  .extend(basedOn);
export type FlawEdit = z.infer<typeof flawEdit>;
