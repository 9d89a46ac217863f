import type { Alert, AlertChanges } from '#shared/api/alerts.ts';
import { api } from '#web/lib/api.ts';
import { clashIn } from '#web/lib/forms/refusals.ts';

/** One change to some alerts, which are given as the person saw them. */
export interface Step {
  alerts: Alert[];
  changes: AlertChanges;
  isUndo?: boolean;
}

/** Steps on one alert wait for each other, and build on each other's versions, or people would clash with themselves. */
export function createStepSender(): (step: Step, key?: string) => Promise<Alert[]> {
  const sending = new Map<string, Promise<unknown>>();
  const known = new Map<string, number>();
  // An alert that was deleted and raised again counts its versions afresh.
  const nameOf = ({ id, raisedAt }: Alert): string => `${id} ${raisedAt}`;

  async function sendInTurn({ alerts, changes, isUndo }: Step, key?: string): Promise<Alert[]> {
    const ids = alerts.map(({ id }) => id);
    await Promise.allSettled(ids.map((id) => sending.get(id)));
    const versions = Object.fromEntries(
      alerts.map((alert) => [alert.id, Math.max(alert.version, known.get(nameOf(alert)) ?? 0)]),
    );
    try {
      const { items } = await api.changeAlerts({ ids, changes, versions, isUndo }, key);
      for (const alert of items) known.set(nameOf(alert), alert.version);
      return items;
    } catch (error) {
      // Once someone has been told of a clash, asking again is their answer to it.
      const current = clashIn(error)?.current;
      const clashed = alerts.find(({ id }) => id === current?.id);
      if (clashed) known.set(nameOf(clashed), Number(current?.version));
      throw error;
    }
  }

  return (step, key) => {
    const answer = sendInTurn(step, key);
    for (const { id } of step.alerts) sending.set(id, answer);
    return answer;
  };
}

/** Steps that put back a status or an assignee, one for each set of earlier values. A note is never taken back. */
export function reversed({ alerts, changes }: Step, saved: Alert[], myEmail: string): Step[] {
  const steps = new Map<string, Step>();
  for (const now of saved) {
    const before = alerts.find(({ id }) => id === now.id);
    // A colleague may have made the same change first.
    if (!before || now.handledBy !== myEmail) continue;
    const earlier: AlertChanges = {
      ...('status' in changes && before.status !== now.status && { status: before.status }),
      ...('assignee' in changes && before.assignee !== now.assignee && { assignee: before.assignee }),
    };
    if (Object.keys(earlier).length === 0) continue;
    const key = JSON.stringify(earlier);
    steps.set(key, { alerts: [...(steps.get(key)?.alerts ?? []), now], changes: earlier, isUndo: true });
  }
  return [...steps.values()];
}

export function counted(count: number): string {
  return count === 1 ? '1 alert' : `${count} alerts`;
}

export function describe({ alerts, changes }: Step, saved: Alert[]): string {
  const gone = alerts.length - saved.length;
  const done = describeChanges(changes, counted(saved.length));
  return gone === 0 ? done : `${done} ${counted(gone)} no longer ${gone === 1 ? 'exists' : 'exist'}.`;
}

function describeChanges({ status, assignee, seen }: AlertChanges, alerts: string): string {
  if (status) return `${alerts} ${status === 'open' ? 'reopened' : status}.`;
  if (seen) return `${alerts} marked as seen.`;
  if (assignee === undefined) return `Note saved on ${alerts}.`;
  return assignee ? `${alerts} assigned to ${assignee}.` : `${alerts} unassigned.`;
}

export function describeUndo(steps: Step[], undone: Alert[]): string {
  const left = steps.flatMap(({ alerts }) => alerts).length - undone.length;
  const sentences = [
    undone.length > 0 && `Undone for ${counted(undone.length)}.`,
    left > 0 && `Not undone for ${counted(left)} that changed again meanwhile.`,
  ];
  return sentences.filter(Boolean).join(' ');
}
