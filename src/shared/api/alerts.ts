import { z } from 'zod';
import { FEED_COLLECTIONS } from '../feeds/collections.ts';
import { SEVERITY_LEVELS } from '../feeds/severity-levels.ts';
import { WATCH_COLLECTIONS } from '../watchlist.ts';

export const alertStatus = z.enum(['open', 'confirmed', 'dismissed']);
export type AlertStatus = z.infer<typeof alertStatus>;

const quietReason = z.enum(['history', 'minor', 'unverified', 'ended']);
export type QuietReason = z.infer<typeof quietReason>;

export const alert = z.object({
  id: z.string(),
  /** For an alert about a source, which only admins see, the watch and the item are both that source. */
  watchId: z.string(),
  watchCollection: z.enum([...WATCH_COLLECTIONS, 'sources']),
  watchName: z.string(),
  collection: z.enum([...FEED_COLLECTIONS, 'kev', 'sources']),
  itemId: z.string(),
  title: z.string(),
  source: z.string(),
  link: z.string().nullable(),
  /** The item's own date. */
  date: z.string().nullable(),
  reason: z.string(),
  confidence: z.enum(['strong', 'possible']),
  level: z.enum(SEVERITY_LEVELS),
  /** Why it is only listed: it notifies nobody and is not counted. `history` covers a source's first collection. */
  quiet: quietReason.nullable(),
  raisedAt: z.string(),
  /** When the event last worsened. */
  reopenedAt: z.string().nullable(),
  status: alertStatus,
  /** An email address. */
  assignee: z.string().nullable(),
  note: z.string(),
  handledBy: z.string().nullable(),
  advisoryId: z.string().nullable(),
});
export type Alert = z.infer<typeof alert>;

export const alertChanges = z
  .object({ status: alertStatus, assignee: z.string().nullable(), note: z.string().max(2000) })
  .partial();
export type AlertChanges = z.infer<typeof alertChanges>;
