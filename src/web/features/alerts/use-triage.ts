import { useMutationState, useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import type { Alert, AlertChanges } from '#shared/api/alerts.ts';
import { isUnanswered } from '#web/lib/api/request.ts';
import { reasonOf } from '#web/lib/forms/refusals.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { showNotice } from '#web/ui/notice.tsx';
import { createStepSender, describe, describeUndo, reversed, type Step } from './steps.ts';

export interface Triage {
  change(alerts: Alert[], changes: AlertChanges): void;
  /** The same for a form, which shows its own failures. */
  save(step: Step, key: string): Promise<void>;
  /** The alert as it will be once the changes under way are saved, so that nobody waits for the server. */
  ahead(alert: Alert): Alert;
  /** What was last done. */
  last: string | null;
  canUndo: boolean;
  undo(): void;
}

const MUTATION_KEY = ['alerts', 'change'];

export function useTriage(myEmail: string): Triage {
  const queryClient = useQueryClient();
  const [send] = useState(createStepSender);
  const [last, setLast] = useState<{ text: string; undoing: Step[] } | null>(null);

  /** Also after a failure, which may mean that the list is out of date. */
  const refresh = (): Promise<void> => queryClient.invalidateQueries({ queryKey: ['alerts'] });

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
