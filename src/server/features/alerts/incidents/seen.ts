import { z } from 'zod';
import { refuseField } from '#server/platform/refusal.ts';
import { type AlertStatus, alertStatus } from '#shared/api/alerts.ts';
import { SEVERITY_LEVELS } from '#shared/feeds/events.ts';
import type { TrackedAlert } from '../follow.ts';
import { lastRaisedAt } from './columns.ts';

/* An incident's alerts come and go, so it has no version. A change says instead what its sender saw. */

const seenFields = z.object({
  status: alertStatus,
  assignee: z.string(),
  raisedAt: z.string(),
  weight: z.coerce.number(),
});
export type Seen = z.infer<typeof seenFields>;

function raisedAmong(alerts: TrackedAlert[]): TrackedAlert[] {
  return alerts.filter(({ memory, partOf }) => memory.raisedLevel && !partOf);
}

/** It grows with each alert that is raised, and with each that is raised at a higher level. */
function weightOf(alerts: TrackedAlert[]): number {
  return alerts.reduce(
    (sum, { memory }) => sum + 1 + SEVERITY_LEVELS.indexOf(memory.raisedLevel ?? 'minor'),
    0,
  );
}

export function writeSeen(status: AlertStatus, assignee: string | null, alerts: TrackedAlert[]): string {
  const raised = raisedAmong(alerts);
  const raisedAt = raised.map(lastRaisedAt).sort().at(-1) ?? '';
  return new URLSearchParams({
    status,
    assignee: assignee ?? '',
    raisedAt,
    weight: String(weightOf(raised)),
  }).toString();
}

export function readSeen(text: string): Seen {
  const { data } = seenFields.safeParse(Object.fromEntries(new URLSearchParams(text)));
  return data ?? refuseField('seen', 'must be sent back as the incident gave it');
}

/** The alerts that were raised after it was read. If older ones have joined it, nobody knows which, so it is all. */
export function unseenAmong(alerts: TrackedAlert[], seen: Seen | undefined): TrackedAlert[] {
  if (!seen) return [];
  const raised = raisedAmong(alerts);
  const earlier = raised.filter((alert) => lastRaisedAt(alert) <= seen.raisedAt);
  return weightOf(earlier) > seen.weight
    ? raised
    : raised.filter((alert) => lastRaisedAt(alert) > seen.raisedAt);
}
