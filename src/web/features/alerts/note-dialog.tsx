import { Button, Group, Modal, Stack, Textarea } from '@mantine/core';
import { getHotkeyHandler } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import type { Alert, AlertChanges } from '#shared/api/alerts.ts';

interface NoteDialogProps {
  alerts: Alert[];
  /** The dialog stays open until the note is stored, so a failure loses no text. */
  onSave: (changes: AlertChanges) => void;
  onClose: () => void;
}

export function NoteDialog({ alerts, onSave, onClose }: NoteDialogProps): ReactNode {
  const [sharedNote = '', ...otherNotes] = new Set(alerts.map(({ note }) => note));
  const [note, setNote] = useState(otherNotes.length > 0 ? '' : sharedNote);
  // An empty box leaves differing notes as they are.
  const written = note.trim() || otherNotes.length === 0 ? { note: note.trim() } : {};
  const dismiss = (): void => onSave({ ...written, status: 'dismissed' });

  return (
    <Modal.Root opened onClose={onClose} centered returnFocus={false} closeOnClickOutside={false}>
      <Modal.Overlay />
      <Modal.Content>
        <Stack gap="sm" p="lg">
          <Modal.Title fw={650} lh={1.3}>
            {alerts.length === 1 ? alerts[0]?.title : `${alerts.length} alerts`}
          </Modal.Title>
          <Textarea
            label="Note"
            description={`${otherNotes.length > 0 ? 'It replaces the notes that they have. ' : ''}Ctrl+Enter dismisses with this note.`}
            rows={3}
            maxLength={2000}
            data-autofocus
            value={note}
            onChange={(event) => setNote(event.currentTarget.value)}
            onKeyDown={getHotkeyHandler([['mod+Enter', dismiss]])}
          />
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={onClose}>
              Cancel
            </Button>
            <Button variant="default" onClick={() => onSave(written)}>
              Save note
            </Button>
            <Button onClick={dismiss}>Dismiss with note</Button>
          </Group>
        </Stack>
      </Modal.Content>
    </Modal.Root>
  );
}
