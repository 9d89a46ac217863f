import { Button, Textarea } from '@mantine/core';
import { getHotkeyHandler } from '@mantine/hooks';
import type { ReactNode } from 'react';
import type { Incident, IncidentChanges, IncidentLogEntry } from '#shared/api/incidents.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { counted, formatTitle } from '#web/lib/format.ts';
import { useForm } from '#web/lib/forms/use-form.ts';
import { FormDialog } from '#web/ui/form.tsx';
import classes from './notes.module.css';
import type { Triage } from './triage.ts';

const NOTES_IN_DIALOG = 3;

export function latestNotes({ log }: Incident, most: number): IncidentLogEntry[] {
  return log.filter(({ kind }) => kind === 'note').slice(-most);
}

/** What happened and what people did, oldest first. `isClipped` shortens a long note. */
export function Log({ entries, isClipped }: { entries: IncidentLogEntry[]; isClipped?: boolean }): ReactNode {
  if (entries.length === 0) return null;
  // One request can make two entries at the same instant, so only their place tells them apart.
  const placed = entries.map((entry, place) => ({ ...entry, place }));
  return (
    <ol className={classes.log} aria-label="Log" data-clipped={isClipped}>
      {placed.map(({ place, kind, at, by, text }) => (
        <li key={place} data-kind={kind}>
          <p dir="auto">{text}</p>
          <small>
            {by && `${by}, `}
            <time dateTime={at}>{writtenUtc(at)}</time>
          </small>
        </li>
      ))}
    </ol>
  );
}

interface NoteDialogProps {
  incidents: Incident[];
  save: Triage['save'];
  /** Receives the changes that were saved, if any. */
  onClose: (changes?: IncidentChanges) => void;
}

export function NoteDialog({ incidents, save, onClose }: NoteDialogProps): ReactNode {
  const only = incidents.length === 1 ? incidents[0] : undefined;
  const form = useForm({
    initial: { note: '', dismisses: false },
    labels: { note: 'Note' },
    async send({ note, dismisses }, key) {
      const changes: IncidentChanges = {
        ...(note.trim() && { note: note.trim() }),
        ...(dismisses && { status: 'dismissed' }),
      };
      if (changes.note || dismisses) await save({ incidents, changes }, key);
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
      title={only ? formatTitle(only.title) : counted(incidents.length, 'incident')}
      onClose={() => onClose()}
      action="Save note"
      mutation={form}
      alternative={dismiss}
    >
      {only && <Log entries={latestNotes(only, NOTES_IN_DIALOG)} />}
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
