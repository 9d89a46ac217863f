import { z } from 'zod';
import { ARTICLE_COLLECTIONS } from '../articles/kinds.ts';
import { ISSUE_SECTIONS } from '../brief-issues.ts';
import { ENTITY_TYPES } from '../entities.ts';
import type { Fields } from '../fields.ts';
import { TLP_LEVELS } from '../tlp.ts';
import { dayOrEmpty } from './articles.ts';
import { briefIssue, issueLine } from './brief-issues.ts';
import { basedOn, versioned } from './versions.ts';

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

/** Far more than an issue takes, so that a text that is still too long is saved all the same. */
const text = z.string().max(10_000);

/** A line in the analyst's words, in place of its source's. */
const wording = z.strictObject({ title: text, detail: text });
export type Wording = z.infer<typeof wording>;

const ownTexts = z.object({
  title: text,
  judgements: text.describe('One on each line'),
  tlp: z.enum(TLP_LEVELS),
  since: dayOrEmpty
    .refine((day) => !day || day >= '1970', { error: 'must be in 1970 or later' })
    .describe('The first day of the period. Empty for the end of the last issue'),
});
const lineText = z.union([text, wording, z.null()]);

/**
 * All that people type. A line has the fields `comment:<id>` and `wording:<id>` once they are written,
 * so that only changes to the same text of the same line can clash.
 */
export type DraftTexts = z.infer<typeof ownTexts> & Fields;

const someTexts = ownTexts.partial().catchall(lineText);
export const versionedTexts = z.looseObject({ ...ownTexts.shape, ...versioned });

export const textsEdit = z.object({
  ...basedOn,
  formId: id.describe('Changes that clash are kept under it, until a save with the same one succeeds'),
  changes: someTexts,
});
export type TextsEdit = z.infer<typeof textsEdit>;

const refusedTexts = z.object({ formId: z.string(), at: z.string(), changes: someTexts });
export type RefusedTexts = z.infer<typeof refusedTexts>;

const section = z.enum(ISSUE_SECTIONS);

/** `title` and `detail` are its source's. */
const draftLine = issueLine.omit({ comment: true }).extend({
  section,
  isIn: z.boolean().describe('False if it is left out'),
  tlp: z.enum(TLP_LEVELS),
  addedBy: z.string().nullable().describe('Null if the portal suggested it'),
});
export type DraftLine = z.infer<typeof draftLine>;

export const lineMove = z
  .object({
    section,
    isIn: z.boolean(),
    before: id.nullable().describe('The line that it goes above. Null for the end of its section'),
  })
  .partial();
export type LineMove = z.infer<typeof lineMove>;

export const briefDraft = briefIssue
  .pick({ number: true, from: true, to: true, issuedBy: true, done: true, trends: true })
  .extend({
    texts: versionedTexts,
    lines: z.array(draftLine),
    heldBack: z.number().describe('Lines whose articles or profiles are no longer published to everyone'),
    hasSuggestions: z.boolean().describe('The weightiest items have been looked for since the last issue'),
    staleSince: z.string().optional().describe('When they were last looked for, if that is over a day ago'),
    refused: z.array(refusedTexts).describe("The caller's own changes that clashed, and were never settled"),
    readerCeiling: z.enum(TLP_LEVELS),
  });
export type BriefDraft = z.infer<typeof briefDraft>;

export const suggested = z.object({ added: z.number(), leftOut: z.number() });
export type Suggested = z.infer<typeof suggested>;
