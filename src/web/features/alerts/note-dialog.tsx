import { Button, Textarea } from '@mantine/core';
import { getHotkeyHandler } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import type { Alert, AlertChanges } from '#shared/api/alerts.ts';
import { formatTitle } from '#web/lib/format.ts';
import { ActionForm } from '#web/ui/action-form.tsx';
import { Dialog } from '#web/ui/dialog.tsx';

interface NoteDialogProps {
  alerts: Alert[];
  isSaving: boolean;
  /** The dialog stays open until the note is stored, so a failure loses no text. */
  onSave: (changes: AlertChanges) => void;
  onClose: () => void;
}

export function NoteDialog({ alerts, isSaving, onSave, onClose }: NoteDialogProps): ReactNode {
  const [sharedNote = '', ...otherNotes] = new Set(alerts.map(({ note }) => note));
  const notesDiffer = otherNotes.length > 0;
  const firstNote = notesDiffer ? '' : sharedNote;
  const [note, setNote] = useState(firstNote);
  // An empty box leaves differing notes as they are.
  const written = notesDiffer && !note.trim() ? {} : { note: note.trim() };
  const save = (): void => ('note' in written ? onSave(written) : onClose());
  const dismiss = (
    <Button variant="default" onClick={() => onSave({ ...written, status: 'dismissed' })}>
      Dismiss with note
    </Button>
  );

  return (
    <Dialog
      title={alerts.length === 1 ? formatTitle(alerts[0]?.title) : `${alerts.length} alerts`}
      ignoresEscape={note !== firstNote}
      onClose={onClose}
    >
      <ActionForm
        action="Save note"
        mutation={{ mutate: save, isPending: isSaving, error: null }}
        alternative={dismiss}
        onCancel={onClose}
      >
        <Textarea
          label="Note"
          description={`${notesDiffer ? 'It replaces the notes that they have. ' : ''}Ctrl+Enter saves it.`}
          rows={3}
          maxLength={2000}
          data-autofocus
          value={note}
          onChange={(event) => setNote(event.currentTarget.value)}
          onKeyDown={getHotkeyHandler([['mod+Enter', save]])}
        />
      </ActionForm>
    </Dialog>
  );
}
