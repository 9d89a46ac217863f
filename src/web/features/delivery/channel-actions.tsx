import { Button, Group } from '@mantine/core';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Channel } from '#shared/api/delivery.ts';
import { api } from '#web/lib/api.ts';
import { ConfirmDialog } from '#web/ui/confirm-dialog.tsx';
import { ChannelDialog } from './channel-dialog.tsx';
import { TestButton } from './test-button.tsx';

export function ChannelActions({ channel }: { channel: Channel }): ReactNode {
  const { id, name, kind } = channel;
  const queryClient = useQueryClient();
  const [dialog, setDialog] = useState<'edit' | 'delete'>();
  const close = (): void => setDialog(undefined);
  const remove = useMutation({
    mutationFn: () => api.deleteChannel(id),
    onSuccess: () => queryClient.invalidateQueries({ queryKey: ['delivery'] }),
  });

  return (
    <Group gap={6} wrap="nowrap">
      <TestButton size="xs" aria-label={`Test ${name}`} send={() => api.testChannel(id)}>
        Test
      </TestButton>
      <Button variant="default" size="xs" aria-label={`Edit ${name}`} onClick={() => setDialog('edit')}>
        Edit
      </Button>
      {kind !== 'email' && (
        <Button variant="default" size="xs" aria-label={`Delete ${name}`} onClick={() => setDialog('delete')}>
          Delete
        </Button>
      )}
      {dialog === 'edit' && <ChannelDialog channel={channel} onClose={close} />}
      <ConfirmDialog
        opened={dialog === 'delete'}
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
