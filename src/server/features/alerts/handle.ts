import { isDeepStrictEqual } from 'node:util';
import { audit } from '#server/platform/audit.ts';
import { type Db, exclusively } from '#server/platform/db.ts';
import { describeChanges, quoted } from '#server/platform/edits/describe.ts';
import { changesToApply, replacedSince, versionOf } from '#server/platform/edits/edits.ts';
import type { Caller } from '#server/platform/http/route.ts';
import { inSlices } from '#server/platform/pacing.ts';
import type { Reader } from '#server/platform/reader.ts';
import { Refusal, refuseField } from '#server/platform/refusal.ts';
import { timestamp } from '#server/platform/time.ts';
import type { Alert, AlertChanges, BulkEdit } from '#shared/api/alerts.ts';
import type { RollCallState } from '#shared/api/incidents.ts';
import type { Profile } from '#shared/api/session.ts';
import { isActiveWriter, listUsers } from '../accounts/index.ts';
import { WATCHLIST_TLP } from '../watchlist/index.ts';
import { type Deed, quietOf, type TrackedAlert } from './follow.ts';
import { handledAlike } from './gather.ts';
import { presented } from './list.ts';
import { ALERTS, ALERTS_LOCK, findTracked, updateAlert } from './store.ts';
import { companionsOf } from './stories.ts';

export interface Handling extends AlertChanges {
  acknowledge?: boolean;
  rollCall?: { state: RollCallState | null; text: string };
  advisoryId?: string;
  version?: number;
  /** Tells a repeated request from a second note with the same words. */
  retryKey?: string;
}

export async function assignableEmails(db: Db): Promise<string[]> {
  return (await listUsers(db)).filter(isActiveWriter).map(({ email }) => email);
}

/** Changes all of the alerts that exist, or none. Answers them as they now are. */
export function changeAlerts(
  db: Db,
  { ids, changes, versions, isUndo }: BulkEdit,
  caller: Caller,
  retryKey?: string,
): Promise<Alert[]> {
  return exclusively(db, ALERTS_LOCK, async (trx) => {
    const alerts = await requireAlerts(trx, ids, caller);
    if (changes.assignee) await checkAssignee(trx, changes.assignee, alerts);
    const changed: TrackedAlert[] = [];
    const stories = new Set<string>();
    for await (const alert of inSlices(alerts)) {
      // Handling one alert of a story handles the others.
      if (stories.has(alert.partOf ?? alert.id)) continue;
      stories.add(alert.partOf ?? alert.id);
      const version = versions?.[alert.id];
      const changedSince = isUndo && version ? await replacedSince(trx, ALERTS, alert.id, version) : {};
      if (Object.keys(changes).some((field) => field in changedSince)) continue;
      changed.push(await handle(trx, alert, { ...changes, version, retryKey }, caller));
    }
    return presented(trx, changed);
  });
}

/** The alerts that exist and that the reader may see. Refuses if there is none. */
export async function requireAlerts(db: Db, ids: string[], reader: Reader): Promise<TrackedAlert[]> {
  const alerts = await findTracked(db, reader, ids);
  if (alerts.length > 0 || ids.length === 0) return alerts;
  const what = ids.length === 1 ? 'This alert no longer exists. Its' : 'These alerts no longer exist. Their';
  throw new Refusal('not-found', `${what} watch may have been deleted. Nothing was saved.`);
}

export async function checkAssignee(trx: Db, email: string, alerts: TrackedAlert[]): Promise<void> {
  // An alert may be sent back as it was read, with an assignee who has left since.
  if (alerts.every(({ assignee }) => assignee === email)) return;
  const user = (await listUsers(trx)).find((user) => user.email === email && !user.disabled);
  if (!user) refuseField('assignee', `${email} has no active account`);
  if (user.role === 'reader') refuseField('assignee', `${email} is a reader, and sees no alerts`);
  const assignee = { id: user.id, role: user.role, ceiling: WATCHLIST_TLP };
  const ids = alerts.map(({ id }) => id);
  const visible = await findTracked(trx, assignee, ids);
  if (visible.length < alerts.length) refuseField('assignee', `${email} cannot see alerts about sources`);
}

/** Makes one person's changes to one alert, with its version and its audit entry. The caller holds the lock. */
export async function handle(
  trx: Db,
  before: TrackedAlert,
  handling: Handling,
  person: Profile,
): Promise<TrackedAlert> {
  const { version } = handling;
  const isUnseen =
    version !== undefined && 'reopenedAt' in (await replacedSince(trx, ALERTS, before.id, version));
  const alert = await applyHandling(trx, before, handling, person, { at: timestamp(), isUnseen });
  if (alert !== before) await record(trx, before, alert);
  return alert;
}

interface Occasion {
  at: string;
  /** It was raised after the person read it, so what they do does not acknowledge it. */
  isUnseen: boolean;
  /** The same is done to the rest of its incident. */
  isWhole?: true;
}

/** `handle` without the audit entry. Answers `before` itself if nothing changes. */
export async function applyHandling(
  trx: Db,
  before: TrackedAlert,
  { note = '', seen, advisoryId, retryKey, acknowledge, rollCall, ...fields }: Handling,
  { email }: Profile,
  { at, isUnseen, isWhole }: Occasion,
): Promise<TrackedAlert> {
  if (retryKey && before.memory.retryKeys.includes(retryKey)) return before;
  const changed = { ...before, ...(await merge(trx, before, fields)) };
  const alert = {
    ...changed,
    assignee: changed.assignee || null,
    advisoryId: advisoryId ?? before.advisoryId,
  };

  const isDeliberate = Boolean(retryKey || isWhole);
  const isNoted =
    note.trim() !== '' && (isDeliberate || !(await isSentBack(trx, before, note, fields.version)));
  if (isNoted) {
    alert.log = [...before.log, { at, by: email, text: note }];
    alert.note = note;
  }
  const isHandled = !isDeepStrictEqual(alert, before) || rollCall !== undefined;
  if ((isHandled || acknowledge) && !isUnseen) alert.acknowledged ??= { by: email, at };
  const isChanged = isHandled || alert.acknowledged !== before.acknowledged;
  if (isChanged) {
    const { ownDecision: _, deeds = [], ...memory } = alert.memory;
    const done = deedsOf(before, alert).map(
      (text): Deed => ({ at, by: email, text, ...(!isWhole && { isAlone: true }) }),
    );
    if (rollCall) done.push({ at, by: email, text: rollCall.text, rollCall: rollCall.state });
    const retryKeys = retryKey && (isNoted || isWhole) ? [...memory.retryKeys, retryKey] : memory.retryKeys;
    alert.handledBy = email;
    alert.memory = { ...memory, retryKeys, deeds: [...deeds, ...done] };
  }
  // Whoever sets the status has seen the event as it is now, so it need not be raised for them later.
  if (alert.status !== before.status) alert.memory = { ...alert.memory, isHeld: false };

  const isHandedOver =
    alert.assignee !== before.assignee && alert.assignee !== null && alert.assignee !== email;
  const isSeen = alert.assignee === email && (isChanged || seen);
  if (isSeen || alert.assignee !== before.assignee) alert.handedOverBy = isHandedOver ? email : null;
  alert.quiet = quietOf(alert);
  if (isDeepStrictEqual(alert, before)) return before;

  await updateAlert(trx, before, alert, isHandedOver ? { assignedAt: at } : {});
  for (const other of await companionsOf(trx, before))
    await updateAlert(trx, other, handledAlike(other, before, alert), {});
  return alert;
}

const STATUS_DEEDS = { open: 'Reopened', confirmed: 'Confirmed', dismissed: 'Dismissed' };

/** In the words of an incident's log. */
function deedsOf(
  before: TrackedAlert,
  { status, assignee, advisoryId, acknowledged }: TrackedAlert,
): string[] {
  const deeds = [
    status !== before.status && STATUS_DEEDS[status],
    assignee !== before.assignee && (assignee ? `Assigned to ${assignee}` : 'Unassigned'),
    advisoryId !== before.advisoryId && 'Started an advisory',
  ].filter((deed) => deed !== false);
  return deeds.length === 0 && acknowledged !== before.acknowledged ? ['Acknowledged'] : deeds;
}

type Merged = Pick<Handling, 'status' | 'assignee'>;

/** A request may name many alerts, so a clash says which it is, and what has become of it. */
async function merge(trx: Db, alert: TrackedAlert, fields: Merged & { version?: number }): Promise<Merged> {
  const name = quoted(ALERTS.nameOf(alert));
  async function refuse(message: string, details: Refusal['details']): Promise<never> {
    const [current] = await presented(trx, [alert]);
    throw new Refusal('conflict', message, { ...details, current });
  }

  if (await closesUnseen(trx, alert, fields)) {
    const turn = alert.reopenedAs === 'back' ? 'come back' : 'worsened';
    const message = `${name} has ${turn} meanwhile, and is now ${alert.level}. Nothing was saved.`;
    return refuse(message, { fields: ['status'] });
  }
  try {
    return await changesToApply(trx, ALERTS, alert, fields);
  } catch (error) {
    if (!(error instanceof Refusal && error.details.current)) throw error;
    const owner = alert.assignee ? `assigned to ${alert.assignee}` : 'unassigned';
    return refuse(`${error.message} ${name} is now ${alert.status}, and ${owner}.`, error.details);
  }
}

/** Whether the request closes an alert that was raised again since it was read. That would silently cancel its message. */
async function closesUnseen(
  trx: Db,
  alert: TrackedAlert,
  { status, version }: Merged & { version?: number },
): Promise<boolean> {
  if (!version || !status || status === 'open' || alert.status !== 'open' || alert.quiet) return false;
  const replaced = await replacedSince(trx, ALERTS, alert.id, version);
  return 'reopenedAt' in replaced && status !== replaced.status;
}

/** A program that reads an alert and writes all of it back adds no note. */
async function isSentBack(trx: Db, alert: TrackedAlert, note: string, version?: number): Promise<boolean> {
  if (note === alert.note) return true;
  const isStale = version !== undefined && version < (await versionOf(trx, ALERTS, alert.id));
  return isStale && alert.log.some(({ text }) => text === note);
}

function record(trx: Db, before: TrackedAlert, after: TrackedAlert): Promise<void> {
  const valuesOf = ({ status, assignee }: TrackedAlert): AlertChanges => ({ status, assignee });
  const changes = [
    ...describeChanges(ALERTS.words, valuesOf(before), valuesOf(after)),
    ...(after.log.length > before.log.length ? [`Note added: ${quoted(after.note)}`] : []),
  ];
  const isDrafted = after.advisoryId !== before.advisoryId;
  const deed = changes.length > 0 ? 'Changed' : 'Took on';
  return audit(trx, {
    area: 'alert',
    action: `${isDrafted ? 'Drafted an advisory from' : deed} ${ALERTS.noun}`,
    target: [`${quoted(ALERTS.nameOf(after))}, for ${quoted(after.watchName)}`, ...changes].join('; '),
  });
}
