import { type Db, engineOf, exclusively, overwrite, type Tables } from '#server/platform/db.ts';
import { inBatches, inSlices } from '#server/platform/pacing.ts';
import type { Platform } from '#server/platform/platform.ts';
import { THE_PORTAL } from '#server/platform/reader.ts';
import { timestamp } from '#server/platform/time.ts';
import type { Alert } from '#shared/api/alerts.ts';
import type { Step } from '#shared/api/escalation.ts';
import { addTo } from '#shared/lists.ts';
import {
  ALERTS_LOCK,
  findAlerts,
  lastRaisedAt,
  noteEscalation,
  unacknowledgedIncidents,
} from '../../alerts/index.ts';
import { concernsOf } from '../alerts/concerns.ts';
import { companionsOnEvents, isCopyOf } from '../alerts/incidents.ts';
import { EMAIL } from '../channels.ts';
import { enqueue, OUTBOX_LOCK } from '../outbox.ts';
import { addresseeOf, listChains, readReach } from './chains.ts';
import { dueSteps, oldestFor, type Waiting } from './next-step.ts';

const AT_ONCE = 500;

/**
 * Queues the steps that are due, as one message for each addressee. A step is recorded in the transaction that queues
 * it, under a lock, so no replica or restart repeats it and no crash loses it.
 */
export async function queueEscalations(platform: Platform): Promise<void> {
  if ((await findDue(platform.db, platform)).length === 0) return;
  await exclusively(platform.db, OUTBOX_LOCK, async (trx) => {
    await engineOf(trx).lock(trx, ALERTS_LOCK);
    for (const { step, name, alerts } of await findDue(trx, platform)) {
      const [addressee, at] = [addresseeOf(step), timestamp()];
      for await (const batch of inBatches(alerts, AT_ONCE)) {
        const rows = batch.map(({ id, raisedAt }) => ({ alertId: id, raisedAt, addressee, at }));
        await trx
          .insertInto('escalations')
          .values(rows)
          .onConflict(overwrite(['alertId', 'raisedAt', 'addressee'], ['at']))
          .execute();
      }
      const alertIds = alerts.map(({ id }) => id);
      await noteEscalation(trx, alertIds, name, at);
      const to = step.kind === 'person' ? { channelId: EMAIL, userId: step.id } : { channelId: step.id };
      await enqueue(trx, { ...to, topic: 'escalations', contents: { alertIds } });
    }
  });
}

interface Due {
  step: Step;
  /** The person's address, or the channel's name. */
  name: string;
  alerts: Waiting[];
}

async function findDue(db: Db, platform: Platform): Promise<Due[]> {
  const chains = await listChains(db);
  if (chains.length === 0) return [];
  const incidents = await waitingIncidents(db, Math.min(...chains.map(oldestFor)));
  if (incidents.length === 0) return [];

  const reachOf = await readReach(db, platform);
  const moment = { now: Date.now(), isReachable: (step: Step) => reachOf(step).problem === null };
  const stepsFor = (alerts: Waiting[]): Step[] => chains.flatMap((chain) => dueSteps(chain, alerts, moment));
  const due = new Map<string, Due>();
  for await (const incident of inSlices(incidents)) {
    // Copies take a query to find, so only an incident that may be due is asked for them.
    if (stepsFor(incident).length === 0) continue;
    const alerts = await withoutAcknowledgedCopies(db, incident);
    for (const [addressee, step] of new Map(stepsFor(alerts).map((each) => [addresseeOf(each), each]))) {
      const message = due.get(addressee) ?? { step, name: reachOf(step).name, alerts: [] };
      for (const alert of alerts) message.alerts.push(alert);
      due.set(addressee, message);
    }
  }
  return [...due.values()];
}

type WaitingAlert = Waiting & { alert: Alert };

/** The unacknowledged alerts of each incident that was raised since that time. */
async function waitingIncidents(db: Db, since: number): Promise<WaitingAlert[][]> {
  const incidents = [...(await unacknowledgedIncidents(db, new Date(since).toISOString())).values()];
  const ids = incidents.flat();
  const alerts = new Map((await findAlerts(db, THE_PORTAL, ids)).map((alert) => [alert.id, alert]));
  const concerns = new Map((await concernsOf(db, [...alerts.values()])).map((each) => [each.id, each]));
  const steps = new Map<string, Tables['escalations'][]>();
  for await (const batch of inBatches(ids, AT_ONCE)) {
    for (const row of await db.selectFrom('escalations').selectAll().where('alertId', 'in', batch).execute())
      addTo(steps, row.alertId, row);
  }

  function waitingOf(id: string): WaitingAlert[] {
    const [alert, concern] = [alerts.get(id), concerns.get(id)];
    if (!alert || !concern) return [];
    const raisedAt = lastRaisedAt(alert);
    // An alert that worsens before anyone has answered keeps its place in the chain.
    const goesOn = alert.reopenedAs === 'worse' && alert.handledBy === null;
    const told = (steps.get(id) ?? [])
      .map((row) => ({ ...row, wasLesser: row.raisedAt !== raisedAt }))
      .filter(({ wasLesser }) => goesOn || !wasLesser);
    // A new tier wakes nobody for the claims that came before it.
    return [{ ...concern, level: alert.regradedFrom ?? concern.level, raisedAt, told, alert }];
  }
  return incidents.map((alertIds) => alertIds.flatMap(waitingOf));
}

/** Whoever acknowledged an earthquake is not told when a second source reports it, so they can't be expected to answer. */
async function withoutAcknowledgedCopies(db: Db, incident: WaitingAlert[]): Promise<Waiting[]> {
  const companions = await companionsOnEvents(
    db,
    incident.map(({ alert }) => alert),
  );
  return incident.filter(
    ({ alert }) => !companions.get(alert.id)?.some((other) => other.acknowledged && isCopyOf(alert, other)),
  );
}
