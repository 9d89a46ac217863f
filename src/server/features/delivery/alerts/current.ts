import type { Db } from '#server/platform/db.ts';
import type { Reader } from '#server/platform/reader.ts';
import type { Alert } from '#shared/api/alerts.ts';
import { isAtLeast } from '#shared/feeds/events.ts';
import { believedBy, disbelievedBy, findAlerts, findInboxAlerts } from '../../alerts/index.ts';
import { requireChannel } from '../channels.ts';
import type { StoredDelivery } from '../outbox.ts';
import type { Recipient } from '../preferences.ts';
import { concernsOf } from './concerns.ts';
import { companionsOnEvents, isCopyOf } from './incidents.ts';

/** The delivery's alerts that are still worth sending, as they are now, most urgent first. */
export async function currentAlerts(
  db: Db,
  reader: Reader,
  delivery: StoredDelivery,
  ids: string[],
  recipient?: Recipient,
): Promise<Alert[]> {
  const { topic, address } = delivery;
  if (topic === 'corrections') {
    // A correction is queued for an address only if the log shows that it was told.
    const believed = address ? ids : await believedBy(db, addresseeOf(delivery), ids);
    return (await findAlerts(db, reader, believed)).filter(({ withdrawal, partOf }) => withdrawal && !partOf);
  }
  const standing = (await findInboxAlerts(db, reader, ids)).filter(({ withdrawal }) => !withdrawal);
  if (topic === 'assignments') return standing.filter(({ assignee }) => assignee === recipient?.email);
  if (topic === 'escalations')
    return standing.filter(({ status, quiet, acknowledged }) => status === 'open' && !quiet && !acknowledged);

  const isOnlyOwed = address !== null || recipient?.preferences.alerts === 'none';
  const wanted = isOnlyOwed ? await owedAmong(db, delivery, standing, address ?? recipient?.email) : standing;
  if (topic === 'digest') return wanted.filter(({ status }) => status === 'open');
  // A program gets every alert, since it may keep a ticket for each.
  const { kind } = await requireChannel(db, delivery.channelId);
  return kind === 'webhook' ? wanted : withoutRepeats(db, delivery, wanted);
}

function addresseeOf({ channelId, userId }: StoredDelivery): Pick<StoredDelivery, 'channelId' | 'userId'> {
  return { channelId, userId };
}

/** Those on a watch that they own, and those that are back after a correction. */
async function owedAmong(
  db: Db,
  delivery: StoredDelivery,
  alerts: Alert[],
  email?: string,
): Promise<Alert[]> {
  const owed = delivery.address ? new Set<string>() : await disbelievedBy(db, addresseeOf(delivery), alerts);
  for (const { id, owner } of await concernsOf(db, alerts)) if (owner === email) owed.add(id);
  return alerts.filter(({ id }) => owed.has(id));
}

/** Nobody who knows of an earthquake is woken again by a second source, or by a lesser shock that is not severe. */
async function withoutRepeats(db: Db, delivery: StoredDelivery, alerts: Alert[]): Promise<Alert[]> {
  const companions = await companionsOnEvents(db, alerts);
  const companionIds = new Set([...companions.values()].flat().map(({ id }) => id));
  const known = new Set(await believedBy(db, addresseeOf(delivery), [...companionIds]));
  return alerts.filter((alert) => {
    const isLesserThan = ({ level, status }: Alert): boolean =>
      status === 'open' && !isAtLeast(alert.level, 'severe') && !isAtLeast(alert.level, level);
    const told = (companions.get(alert.id) ?? []).filter(({ id }) => known.has(id));
    return !told.some((other) => isCopyOf(alert, other) || isLesserThan(other));
  });
}
