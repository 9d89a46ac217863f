import { DAY, MINUTE } from '#server/platform/time.ts';
import { type Filtered, passes } from '#shared/alert-filter.ts';
import type { Step } from '#shared/api/escalation.ts';
import { isAtLeast, type SeverityLevel } from '#shared/feeds/events.ts';
import { addresseeOf, type StoredChain } from './chains.ts';

/* From an incident's unacknowledged alerts and who has been told of them, who is to be told now. */

export interface Waiting extends Filtered {
  id: string;
  /** When it was last raised. */
  raisedAt: string;
  /** To whom it has been escalated, and whether that was before it worsened. */
  told: { addressee: string; at: string; wasLesser: boolean }[];
}

interface Moment {
  now: number;
  isReachable(step: Step): boolean;
}

/**
 * Further alerts neither put a step off nor repeat it, with two exceptions: the first that is extreme, and one that comes
 * more than a day after a step. Each of those goes down the chain from the top.
 */
export function dueSteps(chain: StoredChain, incident: Waiting[], moment: Moment): Step[] {
  const forgetsBefore = oldestFor(chain);
  const recent = incident.filter(({ raisedAt }) => Date.parse(raisedAt) >= forgetsBefore);
  return (['severe', 'extreme'] as const).flatMap((level) => dueAt(level, chain, recent, moment) ?? []);
}

/** Saving a chain must not wake people for all that was ever left open. */
export function oldestFor({ savedAt, steps }: StoredChain): number {
  return steps.reduce((time, { afterMinutes }) => time - afterMinutes * MINUTE, Date.parse(savedAt) - DAY);
}

function dueAt(
  level: SeverityLevel,
  chain: StoredChain,
  incident: Waiting[],
  { now, isReachable }: Moment,
): Step | undefined {
  const alerts = incident.filter((alert) => isAtLeast(alert.level, level));
  const raisings = alerts.filter((alert) => passes(chain, alert)).map(({ raisedAt }) => Date.parse(raisedAt));
  if (raisings.length === 0) return undefined;
  const roundStart = raisings.reduce((one, other) => Math.max(one, other)) - DAY;
  const since = raisings.filter((time) => time >= roundStart).reduce((one, other) => Math.min(one, other));

  const toldAt = new Map<string, number>();
  for (const { addressee, at, wasLesser } of alerts.flatMap(({ told }) => told)) {
    if (Date.parse(at) < roundStart || (wasLesser && level === 'extreme')) continue;
    toldAt.set(addressee, Math.min(Date.parse(at), toldAt.get(addressee) ?? Number.POSITIVE_INFINITY));
  }

  const done = chain.steps.flatMap((step) => toldAt.get(addresseeOf(step)) ?? []);
  const left = chain.steps.filter((step) => !toldAt.has(addresseeOf(step)));
  // A step that can't be reached gives its turn to the next, once.
  const lastDone = chain.steps.findLastIndex((step) => toldAt.has(addresseeOf(step)));
  const turn = left.find((step) => isReachable(step) || chain.steps.indexOf(step) > lastDone);
  const dueTime = (done.length > 0 ? Math.max(...done) : since) + (turn?.afterMinutes ?? 0) * MINUTE;
  return dueTime <= now ? left.find(isReachable) : undefined;
}
