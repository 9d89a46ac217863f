import { useMutationState } from '@tanstack/react-query';
import { useState } from 'react';
import type { Alert, AlertChanges } from '#shared/api/alerts.ts';
import { isUnanswered } from '#web/lib/api/request.ts';
import { api, useReread } from '#web/lib/api.ts';
import { counted } from '#web/lib/format.ts';
import { clashIn, reasonOf } from '#web/lib/forms/refusals.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { showNotice } from '#web/ui/notice.tsx';

/** One change to some alerts. `alerts` are as they were on screen before the change. */
interface Step {
  alerts: Alert[];
  changes: AlertChanges;
  isUndo?: boolean;
}

/** Sends an alert's steps one at a time, each with the latest version, so that quick changes don't conflict. */
function createStepSender(): (step: Step, key?: string) => Promise<Alert[]> {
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
      // The user is shown the conflict. If they repeat the change, it overrides the colleague's.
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
function reversed({ alerts, changes }: Step, saved: Alert[], myEmail: string): Step[] {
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

function describe({ alerts, changes }: Step, saved: Alert[]): string {
  const gone = alerts.length - saved.length;
  const done = describeChanges(changes, counted(saved.length, 'alert'));
  return gone === 0
    ? done
    : `${done} ${counted(gone, 'alert')} no longer ${gone === 1 ? 'exists' : 'exist'}.`;
}

function describeChanges({ status, assignee, seen }: AlertChanges, alerts: string): string {
  if (status) return `${alerts} ${status === 'open' ? 'reopened' : status}.`;
  if (seen) return `${alerts} marked as seen.`;
  if (assignee === undefined) return `Note saved on ${alerts}.`;
  return assignee ? `${alerts} assigned to ${assignee}.` : `${alerts} unassigned.`;
}

function describeUndo(steps: Step[], undone: Alert[]): string {
  const left = steps.flatMap(({ alerts }) => alerts).length - undone.length;
  const sentences = [
    undone.length > 0 && `Undone for ${counted(undone.length, 'alert')}.`,
    left > 0 && `Not undone for ${counted(left, 'alert')} that changed again meanwhile.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

export interface Triage {
  change(alerts: Alert[], changes: AlertChanges): void;
  /** The same for a form, which shows its own failures. */
  save(step: Step, key: string): Promise<void>;
  /** The alert with its pending changes applied, so that the list updates before the server answers. */
  ahead(alert: Alert): Alert;
  /** What was last done. */
  last: string | null;
  canUndo: boolean;
  undo(): void;
}

const MUTATION_KEY = ['alerts', 'change'];

export function useTriage(myEmail: string): Triage {
  const [send] = useState(createStepSender);
  const [last, setLast] = useState<{ text: string; undoing: Step[] } | null>(null);

  /** Also after a failure, which may mean that the list is out of date. */
  const refresh = useReread('alerts');

  function fail(error: Error): void {
    const isTold = isUnanswered(error) || error.message.includes('Nothing was');
    showNotice({ message: `${isTold ? '' : 'Nothing was changed. '}${reasonOf(error)}`, failed: true });
  }

  async function save(step: Step, key: string): Promise<void> {
    setLast(null);
    try {
      const saved = await send(step, key);
      setLast({ text: describe(step, saved), undoing: reversed(step, saved, myEmail) });
    } catch (error) {
      void refresh();
      throw error;
    }
  }

  const change = useAction({
    mutationKey: MUTATION_KEY,
    overlaps: true,
    send: save,
    onSuccess: refresh,
    onError: fail,
  });
  const undo = useAction({
    send: async (steps: Step[]) => (await Promise.all(steps.map((step) => send(step)))).flat(),
    onSuccess(undone, steps) {
      setLast({ text: describeUndo(steps, undone), undoing: [] });
      void refresh();
    },
    onError: fail,
  });
  const underWay = useMutationState({
    filters: { mutationKey: MUTATION_KEY, status: 'pending' },
    select: ({ state }) => state.variables as Step,
  });

  const undoing = last?.undoing ?? [];
  return {
    change: (alerts, changes) => change.mutate({ alerts, changes }),
    async save(step, key) {
      await save(step, key);
      await refresh();
    },
    ahead(alert) {
      const steps = underWay.filter(({ alerts }) => alerts.some(({ id }) => id === alert.id));
      return Object.assign({}, alert, ...steps.map(({ changes }) => changes));
    },
    last: last?.text ?? null,
    canUndo: undoing.length > 0,
    undo() {
      if (undoing.length > 0) undo.mutate(undoing);
    },
  };
}
