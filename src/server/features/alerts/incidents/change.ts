import { audit } from '#server/platform/audit.ts';
import { type Db, exclusively } from '#server/platform/db.ts';
import { describeChanges, quoted } from '#server/platform/edits/describe.ts';
import type { Caller } from '#server/platform/http/route.ts';
import { inSlices } from '#server/platform/pacing.ts';
import { THE_PORTAL } from '#server/platform/reader.ts';
import { Refusal, refuseField } from '#server/platform/refusal.ts';
import { timestamp } from '#server/platform/time.ts';
import type { Incident, IncidentChanges, IncidentEdit, RollCallEdit } from '#shared/api/incidents.ts';
import type { TrackedAlert } from '../follow.ts';
import { applyHandling, checkAssignee, type Handling } from '../handle.ts';
import { ALERTS, ALERTS_LOCK, findTracked, updateAlert } from '../store.ts';
import { awaitsAcknowledgement } from './columns.ts';
import type { TrackedIncident } from './describe.ts';
import { findIncident, findIncidents, findTrackedIncident } from './find.ts';
import { readSeen, type Seen, unseenAmong } from './seen.ts';

/* What people do to a whole incident. Each deed is kept on its alerts, so it goes wherever they are gathered. */

interface Request {
  caller: Caller;
  retryKey?: string;
}

/** Changes all of the incidents that exist, or none. Answers them as they now are. */
export function changeIncidents(db: Db, edit: IncidentEdit, request: Request): Promise<Incident[]> {
  return exclusively(db, ALERTS_LOCK, async (trx) => {
    const changed = new Set<string>();
    const found = await requireIncidents(trx, edit.incidents, request.caller);
    for await (const { incident, seen } of inSlices(found)) {
      if (!isRepeated(incident, request)) {
        const clash = clashOf(incident, edit.changes, seen);
        if (clash && edit.isUndo) continue;
        if (clash) await refuse(trx, incident, clash, request.caller);
        await change(trx, incident, edit.changes, seen, request);
      }
      changed.add(incident.id);
    }
    return findIncidents(trx, request.caller, [...changed]);
  });
}

type Found = { incident: TrackedIncident; seen?: Seen };

async function requireIncidents(
  trx: Db,
  named: IncidentEdit['incidents'],
  caller: Caller,
): Promise<[Found, ...Found[]] | []> {
  const found = new Map<string, Found>();
  for await (const { id, seen } of inSlices(named)) {
    const incident = await findTrackedIncident(trx, caller, id);
    // Two that were read apart may have become one since.
    if (incident && !found.has(incident.id))
      found.set(incident.id, { incident, seen: seen === undefined ? undefined : readSeen(seen) });
  }
  const [first, ...others] = found.values();
  if (first) return [first, ...others];
  return named.length === 0 ? [] : refuseAsGone(named.length);
}

function refuseAsGone(count: number): never {
  const what = count === 1 ? 'This incident no longer exists. Its' : 'These incidents no longer exist. Their';
  throw new Refusal('not-found', `${what} watch may have been deleted. Nothing was saved.`);
}

function isRepeated({ alerts }: TrackedIncident, { retryKey }: Request): boolean {
  return retryKey !== undefined && alerts.some(({ memory }) => memory.retryKeys.includes(retryKey));
}

interface Clash {
  field: string;
  message: string;
}

function clashOf(
  incident: TrackedIncident,
  { status, assignee }: IncidentChanges,
  seen?: Seen,
): Clash | undefined {
  if (!seen) return undefined;
  const name = quoted(incident.title);
  const unseen = unseenAmong(incident.alerts, seen).find((alert) => alert.status === 'open' && !alert.quiet);
  if (status && status !== 'open' && unseen) {
    const news = `${quoted(unseen.title)} is ${unseen.level} for ${unseen.watchName}`;
    return { field: 'status', message: `There is news since you read this incident: ${news}.` };
  }
  const clashes = (wanted: string | undefined, read: string, now: string): boolean =>
    wanted !== undefined && now !== read && now !== wanted;
  if (clashes(status, seen.status, incident.status))
    return {
      field: 'status',
      message: `Someone else has changed Status meanwhile. ${name} is now ${incident.status}.`,
    };
  if (!clashes(assignee === null ? '' : assignee, seen.assignee, incident.assignee ?? '')) return undefined;
  const owner = incident.assignee ? `assigned to ${incident.assignee}` : 'unassigned';
  return {
    field: 'assignee',
    message: `Someone else has changed Assigned to meanwhile. ${name} is now ${owner}.`,
  };
}

async function refuse(
  trx: Db,
  { id }: TrackedIncident,
  { field, message }: Clash,
  caller: Caller,
): Promise<never> {
  const current = await findIncident(trx, caller, id);
  throw new Refusal('conflict', `${message} Nothing was saved.`, { fields: [field], current });
}

async function change(
  trx: Db,
  incident: TrackedIncident,
  changes: IncidentChanges,
  seen: Seen | undefined,
  request: Request,
): Promise<void> {
  const { acknowledge, status, note = '' } = changes;
  const assignee = changes.assignee === '' ? null : changes.assignee;
  const isNoted = note.trim() !== '';
  if (!acknowledge && !status && assignee === undefined && !isNoted) return;
  const [gravest] = incident.alerts;
  if (assignee) await checkAssignee(trx, assignee, [gravest]);

  const wasChanged = await handleAlerts(trx, incident, seen, request, (alert) => ({
    // What was decided about one of its alerts alone is not overruled.
    ...(status && [incident.status, 'open'].includes(alert.status) && { status }),
    // Its new owner is not handed a hundred quiet alerts.
    ...(assignee !== undefined && (alert === gravest || alert.assignee || !alert.quiet) && { assignee }),
    ...(isNoted && alert === gravest && { note }),
  }));
  if (!wasChanged) return;
  const before = { status: incident.status, assignee: incident.assignee };
  const after = {
    status: status ?? before.status,
    assignee: assignee === undefined ? before.assignee : assignee,
  };
  const details = [
    ...describeChanges(ALERTS.words, before, after),
    ...(isNoted ? [`Note added: ${quoted(note)}`] : []),
  ];
  await record(trx, details.length > 0 ? 'Changed' : 'Acknowledged', incident, details);
}

/** Does to each alert what `handlingOf` says, and acknowledges those that were seen. Answers whether any changed. */
async function handleAlerts(
  trx: Db,
  { alerts, acknowledged }: TrackedIncident,
  seen: Seen | undefined,
  { caller, retryKey }: Request,
  handlingOf: (alert: TrackedAlert) => Handling,
): Promise<boolean> {
  const unseen = new Set(unseenAmong(alerts, seen));
  const at = timestamp();
  let keyToKeep = retryKey;
  let wasChanged = false;
  for await (const alert of inSlices(alerts)) {
    const isUnseen = unseen.has(alert);
    const acknowledge = !isUnseen && (awaitsAcknowledgement(alert) || (alert === alerts[0] && !acknowledged));
    const handling = { ...handlingOf(alert), ...(!isUnseen && { seen: true as const }), acknowledge };
    const after = await applyHandling(trx, alert, { ...handling, retryKey: keyToKeep }, caller, {
      at,
      isUnseen,
      isWhole: true,
    });
    if (after === alert) continue;
    wasChanged = true;
    keyToKeep = undefined;
  }
  return wasChanged;
}

function record(trx: Db, verb: string, { title }: TrackedIncident, details: string[]): Promise<void> {
  return audit(trx, {
    area: 'alert',
    action: `${verb} an incident`,
    target: [quoted(title), ...details].join('; '),
  });
}

/** For the draft of an advisory about one of its alerts. What was raised since `seen` stays open. The caller holds the lock. */
export async function confirmForAdvisory(
  trx: Db,
  { id, seen, advisoryId }: { id: string; seen: string; advisoryId: string },
  caller: Caller,
): Promise<void> {
  for (const { incident, seen: read } of await requireIncidents(trx, [{ id, seen }], caller)) {
    const unseen = new Set(unseenAmong(incident.alerts, read));
    const drafted = incident.alerts.find((alert) => alert.id === id) ?? incident.alerts[0];
    await handleAlerts(trx, incident, read, { caller }, (alert) => ({
      ...((alert.status === 'open' || alert === drafted) && !unseen.has(alert) && { status: 'confirmed' }),
      ...(alert === drafted && { advisoryId }),
    }));
    await record(trx, 'Drafted an advisory from', incident, []);
  }
}

/** Adds a line to the log of each of these alerts' incidents, and acknowledges nothing. The caller holds the lock. */
export async function noteEscalation(trx: Db, alertIds: string[], to: string, at: string): Promise<void> {
  const deed = { at, by: '', text: `Escalated to ${to}`, isEscalation: true } as const;
  for await (const alert of inSlices(await findTracked(trx, THE_PORTAL, alertIds))) {
    const memory = { ...alert.memory, deeds: [...(alert.memory.deeds ?? []), deed] };
    await updateAlert(trx, alert, { ...alert, memory }, {});
  }
}

export function answerRollCall(db: Db, id: string, edit: RollCallEdit, request: Request): Promise<Incident> {
  const { caller } = request;
  return exclusively(db, ALERTS_LOCK, async (trx) => {
    const [found] = await requireIncidents(trx, [{ id, seen: edit.seen }], caller);
    if (found && !isRepeated(found.incident, request)) await answer(trx, found, edit, request);
    return (await findIncident(trx, caller, id)) ?? refuseAsGone(1);
  });
}

async function answer(
  trx: Db,
  { incident, seen }: Found,
  { state, was, ...watch }: RollCallEdit,
  request: Request,
): Promise<void> {
  const isTheirs = ({
    watchId,
    watchCollection,
  }: Pick<TrackedAlert, 'watchId' | 'watchCollection'>): boolean =>
    watchId === watch.watchId && watchCollection === watch.watchCollection;
  const { name, rollCall } =
    incident.people.find(isTheirs) ?? refuseField('watchId', 'is not a site or a traveller of this incident');
  const now = rollCall?.state ?? null;
  if (was !== undefined && now !== was && now !== state) {
    const message = rollCall
      ? `${rollCall.by} has marked ${name} as ${rollCall.state} meanwhile.`
      : `The answer for ${name} was taken back meanwhile.`;
    await refuse(trx, incident, { field: 'state', message }, request.caller);
  }
  // Trying again in vain is worth a line in the log, and so is hearing the same after another shock.
  if (state === now && state !== 'not reached' && !rollCall?.isOutdated) return;

  const text = `${name}: ${state ?? 'answer taken back'}`;
  const theirs = incident.alerts.find(isTheirs);
  await handleAlerts(trx, incident, seen, request, (alert) =>
    alert === theirs ? { rollCall: { state, text } } : {},
  );
  await record(trx, 'Took the roll call of', incident, [text]);
}
