import { isDeepStrictEqual } from 'node:util';
import { inBatches } from '#server/platform/batches.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { engineOf } from '#server/platform/database/engine-of.ts';
import { derivedId } from '#server/platform/ids.ts';
import { timestamp } from '#server/platform/time.ts';
import type { Alert } from '#shared/api/alerts.ts';
import { isAtLeast } from '#shared/feeds/severity-levels.ts';
import { ALERTS_LOCK, addAlerts, findAlerts, updateAlert } from './store.ts';

type Handling = 'raisedAt' | 'reopenedAt' | 'status' | 'assignee' | 'note' | 'handledBy' | 'advisoryId';

/** What an alert says, without how people have handled it. */
export type Finding = Omit<Alert, Handling | 'id'> & { watchSeq?: number };

/** One watch and one item have one id, and so one alert, ever. */
export function alertIdOf({ watchCollection, watchId, collection, itemId }: Finding): string {
  return derivedId([watchCollection, watchId, collection, itemId].join('\n'));
}

export async function raiseAlerts(trx: Db, findings: Finding[]): Promise<void> {
  // Of an item that arrives twice, the later version counts.
  const byId = new Map(findings.map((finding) => [alertIdOf(finding), finding]));
  for await (const batch of inBatches([...byId], 250)) {
    await engineOf(trx).lock(trx, ALERTS_LOCK);
    const ids = batch.map(([id]) => id);
    const stored = new Map((await findAlerts(trx, ids)).map((alert) => [alert.id, alert]));
    const added: { alert: Alert; watchSeq?: number }[] = [];
    for (const [id, { watchSeq, ...finding }] of batch) {
      const before = stored.get(id);
      if (before) await revise(trx, before, finding);
      else added.push({ alert: opened(finding), watchSeq });
    }
    await addAlerts(trx, added);
  }
}

async function revise(trx: Db, before: Alert, finding: Finding): Promise<void> {
  const alert = revised(before, finding);
  if (isDeepStrictEqual(alert, before)) return;
  const isNews = before.quiet !== null || alert.reopenedAt !== before.reopenedAt;
  await updateAlert(trx, alert, { announce: alert.quiet === null && isNews });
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
