import { Button, Code, CopyButton, Group, Stack, Text } from '@mantine/core';
import { useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Channel, SavedChannel } from '#shared/api/delivery.ts';
import { Dialog } from '#web/ui/dialog.tsx';
import { ChannelForm } from './channel-form.tsx';

function SigningSecret({ secret, onDone }: { secret: string; onDone: () => void }): ReactNode {
  return (
    <Stack gap="sm">
      <Text size="sm">
        Copy the signing secret now: it is shown only once. Your receiver verifies each message with it, as
        Standard Webhooks describes.
      </Text>
      <Code p="sm" style={{ overflowWrap: 'anywhere', userSelect: 'all' }}>
        {secret}
      </Code>
      <Group justify="flex-end" gap="xs">
        <CopyButton value={secret}>
          {({ copied, copy }) => (
            <Button variant="default" onClick={copy} autoFocus>
              {copied ? 'Copied' : 'Copy'}
            </Button>
          )}
        </CopyButton>
        <Button onClick={onDone}>Done</Button>
      </Group>
    </Stack>
  );
}

export function ChannelDialog({ channel, onClose }: { channel?: Channel; onClose: () => void }): ReactNode {
  const queryClient = useQueryClient();
  const [secret, setSecret] = useState<string>();

  function saved({ signingSecret }: SavedChannel): void {
    queryClient.invalidateQueries({ queryKey: ['delivery'] });
    if (signingSecret) setSecret(signingSecret);
    else onClose();
  }

  return (
    <Dialog
      title={secret ? 'Signing secret' : (channel?.name ?? 'Add a channel')}
      holdsSecret={Boolean(secret)}
      wide
      onClose={onClose}
    >
      {secret ? (
        <SigningSecret secret={secret} onDone={onClose} />
      ) : (
        <ChannelForm channel={channel} onSaved={saved} onCancel={onClose} />
      )}
    </Dialog>
  );
}
