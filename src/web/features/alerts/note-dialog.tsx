import { Button, Textarea } from '@mantine/core';
import { getHotkeyHandler } from '@mantine/hooks';
import type { ReactNode } from 'react';
import type { Alert, AlertChanges } from '#shared/api/alerts.ts';
import { formatTitle } from '#web/lib/format.ts';
import { useForm } from '#web/lib/forms/use-form.ts';
import { ActionForm } from '#web/ui/action-form.tsx';
import { Dialog } from '#web/ui/dialog.tsx';
import { AlertLog } from './alert-log.tsx';
import type { Triage } from './use-triage.ts';

interface NoteDialogProps {
  alerts: Alert[];
  save: Triage['save'];
  /** Is given what was saved, if anything was. */
  onClose: (changes?: AlertChanges) => void;
}

export function NoteDialog({ alerts, save, onClose }: NoteDialogProps): ReactNode {
  const only = alerts.length === 1 ? alerts[0] : undefined;
  const form = useForm({
    initial: { note: '', dismisses: false },
    labels: { note: 'Note' },
    async send({ note, dismisses }, key) {
      const changes: AlertChanges = {
        ...(note.trim() && { note: note.trim() }),
        ...(dismisses && { status: 'dismissed' }),
      };
      if (changes.note || dismisses) await save({ alerts, changes }, key);
      return changes;
    },
    onDone: onClose,
  });
  const dismiss = (
    <Button variant="default" onClick={() => form.mutate({ dismisses: true })}>
      Dismiss with note
    </Button>
  );

  return (
    <Dialog title={only ? formatTitle(only.title) : `${alerts.length} alerts`} onClose={() => onClose()}>
      <ActionForm action="Save note" mutation={form} alternative={dismiss} onCancel={() => onClose()}>
        {only && <AlertLog log={only.log} />}
        <Textarea
          label="Note"
          description="It is added under your name, and cannot be changed or removed. Ctrl+Enter saves it."
          rows={3}
          maxLength={2000}
          data-autofocus
          {...form.field('note')}
          onKeyDown={getHotkeyHandler([['mod+Enter', () => form.mutate()]])}
        />
      </ActionForm>
    </Dialog>
  );
}
