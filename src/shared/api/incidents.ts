import { z } from 'zod';
import { SEVERITY_LEVELS } from '../feeds/events.ts';
import { alert, alertStatus } from './alerts.ts';

/*
 * GET  /api/incidents                 `incidentFilters`, `limit` and `offset` → a page of `incident`
 * GET  /api/incidents/:id             an incident's id, a former one, or the id of one of its alerts → `incident`
 * POST /api/incidents/bulk            `incidentEdit` → a page of the incidents that it changed, as they now are
 * POST /api/incidents/:id/roll-call   `rollCallEdit` → `incident`
 *
 * Both writes take an Idempotency-Key. A clash is a 409 whose `current` is the incident as it now is.
 */

/** `old entries` are a product's entries that were in the catalogue before it was watched. */
const incidentKind = z.enum(['event', 'story', 'advice', 'victim', 'vulnerability', 'old entries', 'source']);
export type IncidentKind = z.infer<typeof incidentKind>;

const rollCallState = z.enum(['safe', 'affected', 'not reached']);
export type RollCallState = z.infer<typeof rollCallState>;

const signed = z.object({ by: z.string(), at: z.string() });

const phone = z.object({
  /** The column's heading, or the words beside the number. It may be empty. */
  label: z.string(),
  /** As it was written. */
  number: z.string(),
  /** For a `tel:` link. */
  dial: z.string(),
});
export type Phone = z.infer<typeof phone>;

/** A site or a traveller. */
const person = z.object({
  watchId: z.string(),
  watchCollection: z.enum(['sites', 'trips']),
  /** The site's or the traveller's. */
  name: z.string(),
  /** The leg of the trip that is concerned. */
  leg: z.object({ place: z.string(), from: z.string(), to: z.string() }).nullable(),
  /** People are always at a site. */
  presence: z.enum(['there', 'left', 'coming']),
  cameLater: z
    .boolean()
    .optional()
    .describe('Of a traveller who has left: all of it happened before they came'),
  /** From the main shock, unless it spared them or a severe one was graver for them. Null if the incident has no position. */
  km: z.number().nullable(),
  otherShock: z
    .number()
    .optional()
    .describe('The magnitude of the shock that `km` is from, if that is not the main one'),
  headcount: z.number().nullable(),
  /** The watch's own words on who is there and how to reach them. */
  contact: z.string(),
  phones: z.array(phone),
  rollCall: signed
    .extend({
      state: rollCallState,
      isOutdated: z.boolean().describe('Something severe has happened to them since'),
    })
    .nullable(),
});
export type Person = z.infer<typeof person>;

const incidentLogEntry = signed.extend({
  kind: z.enum(['raised', 'note', 'roll call', 'handling', 'escalation']),
  /** `by` is empty for what the portal did. */
  text: z.string(),
});
export type IncidentLogEntry = z.infer<typeof incidentLogEntry>;

/** One of an event's reports: the main shock, an aftershock, or the same earthquake from another source. */
const shock = z.object({
  itemId: z.string(),
  title: z.string(),
  source: z.string(),
  link: z.string().nullable(),
  date: z.string().nullable(),
  level: z.enum(SEVERITY_LEVELS),
  magnitude: z.number().nullable(),
  role: z.enum(['main', 'same', 'foreshock', 'aftershock']),
});
export type Shock = z.infer<typeof shock>;

export const incident = z.object({
  id: z.string(),
  kind: incidentKind,
  title: z.string(),
  /** What it is, in words that identify nothing: 'earthquake', 'ransomware claim'. */
  what: z.string(),
  level: z
    .enum(SEVERITY_LEVELS)
    .describe('The highest among its alerts that count, or else among the quiet ones'),
  /** These two are those of its gravest alert, which is the first of `alerts`. A reason may hold phone numbers. */
  confidence: alert.shape.confidence,
  reason: z.string(),
  /** These three, like the title, are its main shock's, or else its gravest alert's. */
  source: z.string(),
  link: z.string().nullable(),
  date: z.string().nullable(),
  entities: alert.shape.entities.unwrap(),
  /** The vulnerability that it is about. */
  cve: z.string().nullable(),
  endangersPeople: z.boolean(),
  /** Open while any alert that counts is open. */
  status: alertStatus,
  /** Null if any of its alerts counts. */
  quiet: alert.shape.quiet,
  /** When the latest of its alerts was raised, or raised again. */
  raisedAt: z.string(),
  /** Null while nobody has handled it, and while any open alert that counts has not been acknowledged. */
  acknowledged: signed.nullable(),
  assignee: z.string().nullable(),
  handedOverBy: z.string().nullable(),
  advisoryId: z.string().nullable(),
  alertCount: z.number(),
  alerts: z
    .array(alert)
    .describe('The gravest first. In a list up to 50, or 5 of old entries; by itself up to 1,000'),
  /** Those there now, then those who have left, then those still to come. Each by distance. */
  people: z.array(person),
  /** Empty unless it is an event. The main one first, then by time. */
  shocks: z.array(shock),
  /** Oldest first. */
  log: z.array(incidentLogEntry),
  seen: z.string().describe('Send it back with a change, to say what the change was based on'),
});
export type Incident = z.infer<typeof incident>;

const flag = z.enum(['true', 'false']);
const time = z.iso.datetime({ offset: true });
const text = z.string().max(1000);

/** The first six are about the incident as a whole. It passes the others if one of its alerts does. */
export const incidentFilters = z
  .object({
    status: z
      .enum([...alertStatus.options, 'all'])
      .describe('Without this and `withdrawn`, the open incidents that are not withdrawn'),
    quiet: flag,
    withdrawn: flag,
    countedOrAssigned: z.literal('true').describe('It is not quiet, or it is assigned to someone'),
    unacknowledged: z
      .literal('true')
      .describe('An open alert of it counts, and nobody has acknowledged that'),
    level: z.enum(SEVERITY_LEVELS),
    watchId: text,
    watchCollection: text,
    collection: text,
    confidence: alert.shape.confidence,
    assignee: text,
    handedOver: flag,
    q: text,
    since: time,
    before: time,
  })
  .partial();
export type IncidentFilters = z.infer<typeof incidentFilters>;

/** Each of them also acknowledges what was seen. */
const incidentChanges = z
  .object({
    acknowledge: z.literal(true),
    status: alertStatus,
    assignee: z.string().nullable(),
    note: z.string().max(2000).describe('Is added to the log'),
  })
  .partial();
export type IncidentChanges = z.infer<typeof incidentChanges>;

const seen = z.string().max(1000).optional().describe('As it was read. Without it, nothing can clash');

/** Closing is refused if something has been raised since `seen`. Whatever else is done leaves that unacknowledged. */
export const incidentEdit = z.object({
  incidents: z.array(z.object({ id: z.string().max(256), seen })).max(200),
  changes: incidentChanges,
  isUndo: z.boolean().optional().describe('Leaves out the incidents that would clash'),
});
export type IncidentEdit = z.infer<typeof incidentEdit>;

export const rollCallEdit = z.object({
  watchId: z.string().max(256),
  watchCollection: person.shape.watchCollection,
  state: rollCallState.nullable().describe('Null takes the answer back'),
  was: rollCallState
    .nullable()
    .optional()
    .describe('The state as it was read. If a colleague has given another since, nothing is saved'),
  seen,
});
export type RollCallEdit = z.infer<typeof rollCallEdit>;

/** A site or a traveller, or only the name of another watch. */
const concerned = person
  .pick({ km: true, headcount: true, presence: true })
  .partial()
  .extend({ name: z.string() });
export type Concerned = z.infer<typeof concerned>;

const whom = { whom: z.array(concerned), others: z.number() };

export const eventConcerns = z.object({ incidentId: z.string().nullable(), ...whom });
export type EventConcerns = z.infer<typeof eventConcerns>;

export const mapConcerns = z.object({
  /** The events with an alert that is neither dismissed nor withdrawn. */
  eventIds: z.array(z.string()),
  /** Incidents, without the quiet ones. */
  open: z.number(),
  unacknowledged: z.number(),
  /** The gravest that nobody has acknowledged, or else the gravest. */
  first: incident.pick({ id: true, title: true, level: true }).extend(whom).nullable(),
});
export type MapConcerns = z.infer<typeof mapConcerns>;
