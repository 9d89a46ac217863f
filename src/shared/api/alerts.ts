import { z } from 'zod';
import { SEVERITY_LEVELS } from '../feeds/events.ts';
import { FEED_COLLECTIONS } from '../feeds/kinds.ts';
import { INTAKE } from '../reports.ts';
import { WATCH_COLLECTIONS } from '../watches/kinds.ts';
import { additions } from './articles.ts';
import { basedOn, versioned } from './versions.ts';

export const alertStatus = z.enum(['open', 'confirmed', 'dismissed']);
export type AlertStatus = z.infer<typeof alertStatus>;

const condition = z.enum(['minor', 'unverified', 'ended']);
export type Condition = z.infer<typeof condition>;

const quietReason = z.enum(['history', ...condition.options, 'withdrawn']);
export type QuietReason = z.infer<typeof quietReason>;

const logEntry = z.object({ at: z.string(), by: z.string(), text: z.string() });
export type LogEntry = z.infer<typeof logEntry>;

const itemCollection = z.enum([...FEED_COLLECTIONS, 'kev', INTAKE, 'sources']);

const report = z.object({
  collection: itemCollection,
  itemId: z.string(),
  title: z.string(),
  source: z.string(),
  link: z.string().nullable(),
});
export type Report = z.infer<typeof report>;

export const alert = z.object({
  id: z.string(),
  ...versioned,
  /** For an alert about a source, which only admins see, the watch and the item are both that source. */
  watchId: z.string(),
  watchCollection: z.enum([...WATCH_COLLECTIONS, 'sources']),
  watchName: z.string(),
  collection: itemCollection,
  itemId: z.string(),
  title: z.string(),
  source: z.string(),
  link: z.string().nullable(),
  /** The item's own date. */
  date: z.string().nullable(),
  reason: z.string(),
  entities: z
    .array(z.object({ type: z.enum(['cve', 'actor']), value: z.string() }))
    .optional()
    .describe('The CVEs in its headline and summary, or the group that claims the victim'),
  confidence: z.enum(['strong', 'possible']),
  beforeArrival: z.boolean().optional().describe('It happened before the traveller was due there'),
  /** As it is now. */
  level: z.enum(SEVERITY_LEVELS),
  worstLevel: z.enum(SEVERITY_LEVELS),
  regradedFrom: z
    .enum(SEVERITY_LEVELS)
    .optional()
    .describe("Its lowest level since it was raised, if its supplier's tier has lifted it above that"),
  /** What in the facts calls for no attention. An alert that someone has taken on counts in spite of it. */
  condition: condition.nullable(),
  /** Why it is only listed: it notifies nobody and is not counted. `history` covers a source's first collection. */
  quiet: quietReason.nullable(),
  /** Set while its item or its match is gone. The other facts are then the last that held. */
  withdrawal: z.object({ at: z.string(), reason: z.string() }).nullable(),
  raisedAt: z.string(),
  /** When it was last raised again. */
  reopenedAt: z.string().nullable(),
  reopenedAs: z.enum(['worse', 'back']).nullable(),
  status: alertStatus,
  /** An email address. */
  assignee: z.string().nullable(),
  /** The colleague who assigned it, until the assignee has seen that. */
  handedOverBy: z.string().nullable(),
  /** What people have written, oldest first. It only grows. */
  log: z.array(logEntry),
  /** The text of the log's latest entry. */
  note: z.string(),
  handledBy: z.string().nullable(),
  /** Set by the first person who handles it, and cleared when it is raised again. */
  acknowledged: z.object({ by: z.string(), at: z.string() }).nullable(),
  advisoryId: z.string().nullable(),
  reports: z.array(report).optional().describe('The other items of its story that match the watch, up to 50'),
  partOf: z
    .string()
    .optional()
    .describe('The alert that stands for its story. Lists and counts hold only that one'),
});
export type Alert = z.infer<typeof alert>;

const alertChanges = z
  .object({
    status: alertStatus,
    assignee: z.string().nullable(),
    note: z.string().max(2000).describe('Is added to the log'),
    seen: z.literal(true).describe('The assignee has seen that it is theirs'),
  })
  .partial();
export type AlertChanges = z.infer<typeof alertChanges>;

export const alertEdit = alertChanges.extend(basedOn);

export const bulkEdit = z.object({
  ids: z.array(z.string()).max(1000),
  changes: alertChanges,
  versions: z.record(z.string(), basedOn.version).optional().describe('By id'),
  isUndo: z
    .boolean()
    .optional()
    .describe('Leaves out the alerts on which these fields have changed since that version'),
});
export type BulkEdit = z.infer<typeof bulkEdit>;

/** An advisory that is already about a story or an alert. */
const coverage = z.object({ id: z.string(), title: z.string(), draft: z.boolean(), why: z.string() });
export type Coverage = z.infer<typeof coverage>;

/** What a writer starts from. */
export const briefing = z.object({
  fields: z
    .object({
      title: z.string(),
      context: z.string(),
      affectedProduct: z.string(),
      cves: z.string(),
      recommendations: z.string(),
      references: additions.shape.references,
    })
    .describe('Of a new advisory'),
  covering: z.array(coverage),
});
export type Briefing = z.infer<typeof briefing>;

export const briefingSubject = z.object({ story: z.string().max(256), alert: z.string().max(256) }).partial();
export type BriefingSubject = z.infer<typeof briefingSubject>;
