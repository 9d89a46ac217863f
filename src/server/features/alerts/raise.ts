import { isDeepStrictEqual } from 'node:util';
import { inBatches } from '#server/platform/batches.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { engineOf } from '#server/platform/database/engine-of.ts';
import { derivedId } from '#server/platform/ids.ts';
import { timestamp } from '#server/platform/time.ts';
import type { Alert } from '#shared/api/alerts.ts';
import { isAtLeast } from '#shared/feeds/severity-levels.ts';
import { ALERTS_LOCK, findAlerts, storeAlert } from './store.ts';

type Handling = 'raisedAt' | 'reopenedAt' | 'status' | 'assignee' | 'note' | 'handledBy' | 'advisoryId';

/** What an alert says, without how people have handled it. */
export type Finding = Omit<Alert, Handling | 'id'> & { watchSeq?: number };

/** One watch and one item have one id, and so one alert, ever. */
export function alertIdOf({ watchCollection, watchId, collection, itemId }: Finding): string {
  return derivedId([watchCollection, watchId, collection, itemId].join('\n'));
}

export async function raiseAlerts(trx: Db, findings: Finding[]): Promise<void> {
  for await (const batch of inBatches(findings, 500)) {
    await engineOf(trx).lock(trx, ALERTS_LOCK);
    const stored = new Map((await findAlerts(trx, batch.map(alertIdOf))).map((alert) => [alert.id, alert]));
    for (const { watchSeq, ...finding } of batch) {
      const before = stored.get(alertIdOf(finding));
      const alert = before ? revised(before, finding) : opened(finding);
      if (isDeepStrictEqual(alert, before)) continue;
      const announce =
        alert.quiet === null && (before?.quiet !== null || alert.reopenedAt !== before.reopenedAt);
      await storeAlert(trx, alert, { watchSeq, announce });
      stored.set(alert.id, alert);
    }
  }
}

function opened(finding: Finding): Alert {
  const unhandled = { status: 'open', assignee: null, note: '', handledBy: null, advisoryId: null } as const;
  return { id: alertIdOf(finding), ...finding, ...unhandled, raisedAt: timestamp(), reopenedAt: null };
}

function revised(before: Alert, finding: Finding): Alert {
  // Matching an edited watch against history tells nothing new about the item.
  if (finding.quiet === 'history') return { ...before, ...finding, level: before.level, quiet: before.quiet };

  // The level stays at the worst that was seen, or an event that wavers would reopen its alert again and again.
  const hasWorsened = !isAtLeast(before.level, finding.level);
  const isNowVerified = before.quiet === 'unverified' && finding.quiet === null;
  if (hasWorsened || isNowVerified) return { ...before, ...finding, status: 'open', reopenedAt: timestamp() };
  return { ...before, ...finding, level: before.level, quiet: finding.quiet ?? before.quiet };
}
