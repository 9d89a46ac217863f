import { useMutationState } from '@tanstack/react-query';
import { useState } from 'react';
import type { Incident, IncidentChanges } from '#shared/api/incidents.ts';
import { isUnanswered } from '#web/lib/api/request.ts';
import { api, useReread } from '#web/lib/api.ts';
import { counted } from '#web/lib/format.ts';
import { clashIn, reasonOf } from '#web/lib/forms/refusals.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { showNotice } from '#web/ui/notice.tsx';

/** One change to some incidents. `incidents` are as they were on screen before the change. */
interface Step {
  incidents: Incident[];
  changes: IncidentChanges;
  isUndo?: boolean;
}

/** Sends an incident's steps one at a time, each based on the one before, so that quick changes don't conflict. */
function createStepSender(): (step: Step, key?: string) => Promise<Incident[]> {
  const sending = new Map<string, Promise<unknown>>();
  const known = new Map<string, Incident>();

  /** The screen may lag behind the server's last answer, or be ahead of it. */
  function basisOf(shown: Incident): Pick<Incident, 'id' | 'seen'> {
    const answered = known.get(shown.id) ?? shown;
    const isShownNewer = shown.log.length > answered.log.length || shown.raisedAt > answered.raisedAt;
    return { id: shown.id, seen: (isShownNewer ? shown : answered).seen };
  }

  async function sendInTurn({ incidents, changes, isUndo }: Step, key?: string): Promise<Incident[]> {
    await Promise.allSettled(incidents.map(({ id }) => sending.get(id)));
    try {
      const { items } = await api.changeIncidents(
        { incidents: incidents.map(basisOf), changes, isUndo },
        key,
      );
      for (const now of items) {
        // What was raised meanwhile is not on screen yet, so the next step must not count it as seen.
        if (incidents.some(({ id, raisedAt }) => id === now.id && raisedAt === now.raisedAt))
          known.set(now.id, now);
      }
      return items;
    } catch (error) {
      // The user is shown the conflict. If they repeat the change, it overrides the colleague's.
      const current = clashIn(error)?.current as Incident | undefined;
      if (current) known.set(current.id, current);
      throw error;
    }
  }

  return (step, key) => {
    const answer = sendInTurn(step, key);
    for (const { id } of step.incidents) sending.set(id, answer);
    return answer;
  };
}

/** Steps that put back a status or an assignee, one for each set of earlier values. A note is never taken back. */
function reversed({ incidents, changes }: Step, saved: Incident[], myEmail: string): Step[] {
  const steps = new Map<string, Step>();
  for (const now of saved) {
    const before = incidents.find(({ id }) => id === now.id);
    // A colleague may have made the same change first.
    if (!before || !now.alerts.some(({ handledBy }) => handledBy === myEmail)) continue;
    const earlier: IncidentChanges = {
      ...('status' in changes && before.status !== now.status && { status: before.status }),
      ...('assignee' in changes && before.assignee !== now.assignee && { assignee: before.assignee }),
    };
    if (Object.keys(earlier).length === 0) continue;
    const key = JSON.stringify(earlier);
    steps.set(key, {
      incidents: [...(steps.get(key)?.incidents ?? []), now],
      changes: earlier,
      isUndo: true,
    });
  }
  return [...steps.values()];
}

function describe({ incidents, changes }: Step, saved: Incident[]): string {
  const gone = incidents.length - saved.length;
  const done = describeChanges(changes, counted(saved.length, 'incident'));
  return gone === 0
    ? done
    : `${done} ${counted(gone, 'incident')} no longer ${gone === 1 ? 'exists' : 'exist'}.`;
}

function describeChanges({ status, assignee, acknowledge }: IncidentChanges, incidents: string): string {
  if (status) return `${incidents} ${status === 'open' ? 'reopened' : status}.`;
  if (acknowledge) return `${incidents} acknowledged.`;
  if (assignee === undefined) return `Note saved on ${incidents}.`;
  return assignee ? `${incidents} assigned to ${assignee}.` : `${incidents} unassigned.`;
}

function describeUndo(steps: Step[], undone: Incident[]): string {
  const left = steps.flatMap(({ incidents }) => incidents).length - undone.length;
  const sentences = [
    undone.length > 0 && `Undone for ${counted(undone.length, 'incident')}.`,
    left > 0 && `Not undone for ${counted(left, 'incident')} that changed again meanwhile.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

/** Leaves out the state of each card's vulnerability, which would take a request for each. */
export function useRereadIncidents(): () => Promise<void> {
  return useReread(['alerts', 'list'], ['alerts', 'count'], ['alerts', 'incident']);
}

/** For a change that has no form to show its failure in. */
export function noticeUnchanged(error: Error): void {
  const isTold = isUnanswered(error) || error.message.includes('Nothing was');
  showNotice({ message: `${isTold ? '' : 'Nothing was changed. '}${reasonOf(error)}`, failed: true });
}

export interface Triage {
  change(incidents: Incident[], changes: IncidentChanges): void;
  /** The same for a form, which shows its own failures. */
  save(step: Step, key: string): Promise<void>;
  /** The incident with its pending changes applied, so that the list updates before the server answers. */
  ahead(incident: Incident): Incident;
  /** An acknowledgement stops the escalation, so it is not shown as done until the server has it. */
  isAcknowledging(incident: Incident): boolean;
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
  const refresh = useRereadIncidents();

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
    onError: noticeUnchanged,
  });
  const undo = useAction({
    send: async (steps: Step[]) => (await Promise.all(steps.map((step) => send(step)))).flat(),
    onSuccess(undone, steps) {
      setLast({ text: describeUndo(steps, undone), undoing: [] });
      void refresh();
    },
    onError: noticeUnchanged,
  });
  const underWay = useMutationState({
    filters: { mutationKey: MUTATION_KEY, status: 'pending' },
    select: ({ state }) => state.variables as Step,
  });

  const pendingFor = ({ id }: Incident): IncidentChanges[] =>
    underWay
      .filter(({ incidents }) => incidents.some((each) => each.id === id))
      .map(({ changes }) => changes);

  const undoing = last?.undoing ?? [];
  return {
    change: (incidents, changes) => change.mutate({ incidents, changes }),
    async save(step, key) {
      await save(step, key);
      await refresh();
    },
    ahead: (incident) => Object.assign({}, incident, ...pendingFor(incident)),
    isAcknowledging: (incident) => pendingFor(incident).some(({ acknowledge }) => acknowledge),
    last: last?.text ?? null,
    canUndo: undoing.length > 0,
    undo() {
      if (undoing.length > 0) undo.mutate(undoing);
    },
  };
}
