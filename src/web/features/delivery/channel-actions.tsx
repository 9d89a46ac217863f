import { Button, Group } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Channel } from '#shared/api/delivery.ts';
import { api } from '#web/lib/api.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { ConfirmDialog } from '#web/ui/confirm-dialog.tsx';
import { TestButton } from './test-button.tsx';

export function ChannelActions({ channel, onEdit }: { channel: Channel; onEdit: () => void }): ReactNode {
  const { id, name, kind } = channel;
  const queryClient = useQueryClient();
  const [asking, { open, close }] = useDisclosure();
  const remove = useAction({
    send: () => api.deleteChannel(id),
    onSuccess: () => queryClient.invalidateQueries({ queryKey: ['delivery'] }),
  });

  return (
    <Group gap={6} wrap="nowrap">
      <TestButton size="xs" aria-label={`Test ${name}`} send={() => api.testChannel(id)}>
        Test
      </TestButton>
      <Button variant="default" size="xs" aria-label={`Edit ${name}`} onClick={onEdit}>
        Edit
      </Button>
      {kind !== 'email' && (
        <Button variant="default" size="xs" aria-label={`Delete ${name}`} onClick={open}>
          Delete
        </Button>
      )}
      <ConfirmDialog
        opened={asking}
        title={`Delete ${name}?`}
        action="Delete channel"
        mutation={remove}
        onClose={close}
      >
        Its address, its log and the messages that wait for it are deleted too.
      </ConfirmDialog>
    </Group>
  );
}
