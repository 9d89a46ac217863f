import { useMutation, useMutationState, useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import type { Alert, AlertChanges } from '#shared/api/alerts.ts';
import { api } from '#web/lib/api.ts';
import { showNotice } from '#web/ui/notice.tsx';

interface Step {
  alerts: Alert[];
  changes: AlertChanges;
}

export interface Triage {
  change(alerts: Alert[], changes: AlertChanges, onSaved?: () => void): void;
  /** The alert as it will be once the changes under way are saved, so that nobody waits for the server. */
  ahead(alert: Alert): Alert;
  isSaving: boolean;
  /** What was last done, while it can be undone. */
  last: string | null;
  undo(): void;
}

const MUTATION_KEY = ['alerts', 'change'];

function describe({ alerts, changes: { status, assignee } }: Step): string {
  const count = alerts.length === 1 ? '1 alert' : `${alerts.length} alerts`;
  if (status) return `${count} ${status === 'open' ? 'reopened' : status}.`;
  if (assignee === undefined) return `Note saved on ${count}.`;
  return assignee ? `${count} assigned to ${assignee}.` : `${count} unassigned.`;
}

/** Steps that put back what the step changed, one for each set of earlier values. */
function reversed({ alerts, changes }: Step): Step[] {
  const steps = new Map<string, Step>();
  for (const alert of alerts) {
    const earlier: AlertChanges = {
      ...('status' in changes && { status: alert.status }),
      ...('assignee' in changes && { assignee: alert.assignee }),
      ...('note' in changes && { note: alert.note }),
    };
    const key = JSON.stringify(earlier);
    steps.set(key, { alerts: [...(steps.get(key)?.alerts ?? []), alert], changes: earlier });
  }
  return [...steps.values()];
}

export function useTriage(): Triage {
  const queryClient = useQueryClient();
  const [last, setLast] = useState<Step | null>(null);

  const { mutate, isPending } = useMutation({
    mutationKey: MUTATION_KEY,
    mutationFn: ({ alerts, changes }: Step & { onSaved?: () => void }) =>
      api.changeAlerts(
        alerts.map(({ id }) => id),
        changes,
      ),
    onSuccess: (_, { onSaved }) => {
      onSaved?.();
      return queryClient.invalidateQueries({ queryKey: ['alerts'] });
    },
    onError: (error) => showNotice({ message: `Nothing was changed. ${error.message}`, failed: true }),
  });
  const underWay = useMutationState({
    filters: { mutationKey: MUTATION_KEY, status: 'pending' },
    select: ({ state }) => state.variables as Step,
  });

  return {
    change(alerts, changes, onSaved) {
      setLast(null);
      mutate({
        alerts,
        changes,
        onSaved() {
          setLast({ alerts, changes });
          onSaved?.();
        },
      });
    },
    ahead(alert) {
      const steps = underWay.filter(({ alerts }) => alerts.some(({ id }) => id === alert.id));
      return Object.assign({}, alert, ...steps.map(({ changes }) => changes));
    },
    isSaving: isPending,
    last: last && describe(last),
    undo() {
      for (const step of last ? reversed(last) : []) mutate(step);
      setLast(null);
    },
  };
}
