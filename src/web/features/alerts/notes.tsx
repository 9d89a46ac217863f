import { Button, Textarea } from '@mantine/core';
import { getHotkeyHandler } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import type { Alert, AlertChanges, LogEntry } from '#shared/api/alerts.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { counted, formatTitle } from '#web/lib/format.ts';
import { useForm } from '#web/lib/forms/use-form.ts';
import { FormDialog } from '#web/ui/form.tsx';
import classes from './alert-row.module.css';
import type { Triage } from './triage.ts';

const LATEST_SHOWN = 3;

/** What people have written on an alert, oldest first. */
export function AlertLog({ log }: { log: LogEntry[] }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  if (log.length === 0) return null;
  const earlier = Math.max(0, log.length - LATEST_SHOWN);
  // Entries are only ever appended, so the index is a stable key.
  const entries = log.map((entry, place) => ({ ...entry, place })).slice(showsAll ? 0 : earlier);

  return (
    <div className={classes.log}>
      {earlier > 0 && (
        <button type="button" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? 'Hide' : 'Show'} {counted(earlier, 'earlier note')}
        </button>
      )}
      {entries.map(({ place, at, by, text }) => (
        <div key={place} className={classes.entry}>
          <p dir="auto">{text}</p>
          <small>
            {by && `${by}, `}
            <time dateTime={at}>{writtenUtc(at)}</time>
          </small>
        </div>
      ))}
    </div>
  );
}

interface NoteDialogProps {
  alerts: Alert[];
  save: Triage['save'];
  /** Receives the changes that were saved, if any. */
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
    <FormDialog
      title={only ? formatTitle(only.title) : `${alerts.length} alerts`}
      onClose={() => onClose()}
      action="Save note"
      mutation={form}
      alternative={dismiss}
    >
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
    </FormDialog>
  );
}
