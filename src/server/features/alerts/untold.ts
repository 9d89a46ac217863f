import type { Db } from '#server/platform/database/engine.ts';
import { engineOf } from '#server/platform/database/engine-of.ts';
import { THE_PORTAL } from '#server/platform/reader.ts';
import type { TrackedAlert } from './follow.ts';
import { readableAlerts } from './readable.ts';
import { ALERTS_LOCK, findTracked, type Mark } from './store.ts';

/* What delivery has yet to tell: alerts that were raised, and alerts that were assigned. */

/** When the first and the last of what waits were marked, so that delivery can let a burst finish. */
export async function waitingSpan(db: Db, mark: Mark): Promise<{ first: string; last: string } | null> {
  const { first, last } = await readableAlerts(db, THE_PORTAL)
    .select(({ fn }) => [fn.min(mark).as('first'), fn.max(mark).as('last')])
    .where(mark, '>', '')
    .executeTakeFirstOrThrow();
  return first && last ? { first, last } : null;
}

/** Hands each raising of an alert to one caller, once. One that was handled or fell quiet meanwhile is dropped. */
export async function takeUnannounced(trx: Db): Promise<TrackedAlert[]> {
  return (await take(trx, 'unannouncedAt')).filter(({ status, condition, withdrawal, reopenedAs }) => {
    // A confirmed alert that is back has had a correction, which must not stay the last word.
    const isWanted = status === 'open' || (status === 'confirmed' && reopenedAs === 'back');
    return isWanted && !condition && !withdrawal;
  });
}

/** The same for each assignment. One that the assignee has already seen is dropped. */
export async function takeAssigned(trx: Db): Promise<TrackedAlert[]> {
  return (await take(trx, 'assignedAt')).filter(({ handedOverBy }) => handedOverBy !== null);
}

async function take(trx: Db, mark: Mark): Promise<TrackedAlert[]> {
  await engineOf(trx).lock(trx, ALERTS_LOCK);
  const rows = await trx.updateTable('alerts').set(mark, null).where(mark, '>', '').returning('id').execute();
  const ids = rows.map(({ id }) => id);
  return findTracked(trx, THE_PORTAL, ids);
}
