import { readAdminSettings } from '#server/platform/database/admin-settings.ts';
import { type Db, fromJson, pluck } from '#server/platform/db.ts';
import { inSlices } from '#server/platform/pacing.ts';
import type { Platform } from '#server/platform/platform.ts';
import { passes } from '#shared/alert-filter.ts';
import { addTo } from '#shared/lists.ts';
import type { Tlp } from '#shared/tlp.ts';
import { disbelievedBy, takeCorrections, takeUnannounced } from '../../alerts/index.ts';
import { EMAIL, filterOfChannel, listChannels } from '../channels.ts';
import { addToDigest, type Contents, enqueue } from '../outbox.ts';
import { mailRecipients, nextTime, sendsMail } from '../preferences.ts';
import { type Concern, concernsOf } from './concerns.ts';

/* Who is told of a new alert, and of its withdrawal. */

const idsOf = (concerns: Concern[]): string[] => concerns.map(({ id }) => id);

/** Each addressee gets at most one message now, however many reasons there are to tell them. */
export async function queueAlerts(trx: Db, platform: Platform): Promise<void> {
  const alerts = await takeUnannounced(trx);
  const concerns = await concernsOf(trx, alerts);
  const forAnyone = concerns.filter(({ watchCollection }) => watchCollection !== 'sources');

  async function queue(
    to: { channelId: string; userId?: string; address?: string },
    told: Concern[],
  ): Promise<void> {
    if (told.length > 0) await enqueue(trx, { ...to, topic: 'alerts', contents: { alertIds: idsOf(told) } });
  }

  for (const channel of await listChannels(trx)) {
    if (channel.kind === 'email' || !channel.enabled) continue;
    const [channelId, filter] = [channel.id, filterOfChannel(channel)];
    // Whoever was sent a correction hears at once that the alert is back, whatever they have chosen.
    const back = await disbelievedBy(trx, { channelId, userId: null }, alerts);
    await queue(
      { channelId },
      forAnyone.filter((each) => back.has(each.id) || passes(filter, each)),
    );
  }

  const writers = (await mailRecipients(trx, platform)).filter(({ role }) => role !== 'reader');
  for await (const { id: userId, email, role, preferences } of inSlices(writers)) {
    const addressee = { channelId: EMAIL, userId };
    const back = await disbelievedBy(trx, addressee, alerts);
    const isOwed = ({ id, owner }: Concern): boolean => owner === email || back.has(id);
    const visible = role === 'admin' ? concerns : forAnyone;
    const isChosen = (each: Concern, when: typeof preferences.alerts): boolean =>
      preferences.alerts === when && passes(preferences, each);
    await queue(
      addressee,
      visible.filter((each) => isOwed(each) || isChosen(each, 'immediate')),
    );
    const later = visible.filter((each) => !isOwed(each) && isChosen(each, 'daily'));
    if (later.length > 0) await addToDigest(trx, userId, { alertIds: idsOf(later) }, nextTime(preferences));
  }

  if (!(await sendsMail(trx, platform))) return;
  const told = new Set([...writers.map(({ email }) => email), ...(await disabledAddresses(trx))]);
  const byOwner = new Map<string, Concern[]>();
  for (const each of forAnyone) if (each.owner && !told.has(each.owner)) addTo(byOwner, each.owner, each);
  for await (const [address, owned] of inSlices([...byOwner]))
    await queue({ channelId: EMAIL, address }, owned);
}

export function disabledAddresses(db: Db): Promise<string[]> {
  return pluck(db.selectFrom('users').select('email').where('disabled', '=', 1));
}

/**
 * For an owner who cannot open alerts in the portal. A spreadsheet's owner may be the supplier's own salesman, or a
 * slip of the keyboard, so only an address in one of our own domains is trusted with what alerts say.
 */
export async function ceilingOfAddress(db: Db, address: string): Promise<Tlp> {
  const { ownDomains } = await readAdminSettings(db);
  const isOurs = ownDomains.some(
    (domain) => address.endsWith(`@${domain}`) || address.endsWith(`.${domain}`),
  );
  return isOurs ? 'AMBER' : 'GREEN';
}

/** At once, whatever a reader has chosen since: what they were told is no longer true. */
export async function queueCorrections(trx: Db): Promise<void> {
  for (const { alertIds, ...addressee } of await takeCorrections(trx)) {
    const isToAddresses = addressee.channelId === EMAIL && addressee.userId === null;
    const corrections = isToAddresses
      ? await addressesTold(trx, alertIds)
      : [{ alertIds, address: undefined }];
    for (const { address, ...contents } of corrections)
      await enqueue(trx, { ...addressee, ...(address && { address }), topic: 'corrections', contents });
  }
}

/** Alerts remember only that some address was told. The log says which. */
async function addressesTold(
  trx: Db,
  withdrawn: string[],
): Promise<{ address: string; alertIds: string[] }[]> {
  const mails = await trx
    .selectFrom('deliveries')
    .select(['address', 'contents'])
    .where('address', 'is not', null)
    .where((row) => row.and({ topic: 'alerts', status: 'sent' }))
    .$narrowType<{ address: string }>()
    .execute();
  const wanted = new Set(withdrawn);
  const told = new Map<string, string[]>();
  for (const { address, contents } of mails) {
    for (const id of fromJson<Contents>(contents).alertIds ?? [])
      if (wanted.has(id)) addTo(told, address, id);
  }
  return [...told].map(([address, alertIds]) => ({ address, alertIds }));
}
