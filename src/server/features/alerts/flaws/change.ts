import { type Db, exclusively, overwrite, pluck } from '#server/platform/db.ts';
import { changesToApply, type Editable, recordEdit } from '#server/platform/edits/edits.ts';
import type { Caller } from '#server/platform/http/route.ts';
import { inSlices } from '#server/platform/pacing.ts';
import { timestamp } from '#server/platform/time.ts';
import type { AlertChanges, AlertStatus } from '#shared/api/alerts.ts';
import type { Flaw, FlawEdit } from '#shared/api/flaws.ts';
import { assignableEmails, handle } from '../handle.ts';
import { cveSubjectId } from '../incidents/columns.ts';
import { inboxAlerts } from '../readable.ts';
import { ALERTS_LOCK, findTracked } from '../store.ts';
import { findFlaw } from './present.ts';
import { catalogueAlerts } from './readable.ts';
import { type Decisions, FLAWS_KIND, findStanding } from './standing.ts';

/** As people see and send them, with the due date that holds. */
type Values = Pick<Flaw, 'state' | 'owner' | 'dueDate' | 'note'> & { id: string };

const FLAWS: Editable<Values> = {
  kind: FLAWS_KIND,
  area: 'alert',
  noun: 'a vulnerability',
  words: { state: 'State', owner: 'Owner', dueDate: 'Due date', note: 'Note' },
  nameOf: ({ id }) => id,
  valuesOf: ({ state, owner, dueDate, note }) => ({ state, owner, dueDate, note }),
};

export function changeFlaw(db: Db, cve: string, edit: FlawEdit, caller: Caller): Promise<Flaw> {
  return exclusively(db, ALERTS_LOCK, async (trx) => {
    const { decisions: before, entry, dueDate } = await findStanding(trx, caller, cve);
    const usualDueDate = entry?.dueDate ?? null;
    const shown: Values = { ...before, id: cve, dueDate };
    const sent = edit.dueDate === null ? { ...edit, dueDate: usualDueDate } : edit;
    const changes = await changesToApply<Values, Omit<FlawEdit, 'version'>>(trx, FLAWS, shown, sent);

    const after: Decisions = { ...before, ...changes };
    // So that it follows the catalogue again, should that move its date.
    if (changes.dueDate === usualDueDate) after.dueDate = null;
    if (after.state !== before.state) {
      after.stateAt = after.state && timestamp();
      after.stateBy = after.state && caller.email;
    }
    await trx
      .insertInto('alert_flaws')
      .values(after)
      .onConflict(overwrite(['cve'], ['state', 'stateAt', 'stateBy', 'owner', 'dueDate', 'note']))
      .execute();
    await handleItsAlerts(trx, before, after, caller);
    const now = await findStanding(trx, caller, cve);
    await recordEdit(trx, FLAWS, shown, { ...after, id: cve, dueDate: now.dueDate });
    return findFlaw(trx, caller, cve);
  });
}

function alertStatusFor({ state }: Decisions): AlertStatus {
  if (!state) return 'open';
  return state === 'not affected' ? 'dismissed' : 'confirmed';
}

/** A state answers its alerts, so that nobody is woken for a flaw that is patched. A new owner is handed them, and so told. */
async function handleItsAlerts(trx: Db, before: Decisions, after: Decisions, caller: Caller): Promise<void> {
  const changes: AlertChanges = {};
  if (after.state !== before.state) changes.status = alertStatusFor(after);
  if (after.owner !== before.owner)
    changes.assignee = (await assignableEmails(trx)).find((email) => email === after.owner) ?? null;
  if (Object.keys(changes).length === 0) return;

  // An old entry's alert is not in the CVE's incident, and a vendor's advisory or the news may be.
  const ofEntry = catalogueAlerts(trx, caller).where('itemId', '=', after.cve);
  const ofIncident = inboxAlerts(trx, caller)
    .where('incidentId', '=', cveSubjectId(after.cve))
    .where('withdrawn', '=', 0);
  const ids = [...(await pluck(ofEntry.select('id'))), ...(await pluck(ofIncident.select('id')))];
  for await (const alert of inSlices(await findTracked(trx, caller, ids))) {
    const { status, assignee } = alert;
    // What was decided about one product's alert alone stays: that it is a false match, or someone else's.
    const wasRuledOut = status === 'dismissed' && before.state !== 'not affected';
    const isAnothers = changes.assignee === null && assignee !== before.owner;
    await handle(
      trx,
      alert,
      { ...changes, ...(wasRuledOut && { status }), ...(isAnothers && { assignee }) },
      caller,
    );
  }
}
