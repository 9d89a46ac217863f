import { useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Channel, SavedChannel } from '#shared/api/delivery.ts';
import { Dialog } from '#web/ui/dialog.tsx';
import { ShownOnce } from '#web/ui/shown-once.tsx';
import { ChannelForm } from './channel-form.tsx';

export function ChannelDialog({ channel, onClose }: { channel?: Channel; onClose: () => void }): ReactNode {
  const queryClient = useQueryClient();
  const [secret, setSecret] = useState<string>();
  const formTitle = channel ? `Edit ${channel.name}` : 'Add channel';

  function saved({ signingSecret }: SavedChannel): void {
    void queryClient.invalidateQueries({ queryKey: ['delivery'] });
    if (signingSecret) setSecret(signingSecret);
  }

  return (
    <Dialog
      title={secret ? 'Signing secret' : formTitle}
      ignoresEscape={Boolean(secret)}
      size="medium"
      onClose={onClose}
    >
      {secret ? (
        <ShownOnce secret={secret} onDone={onClose}>
          Copy the signing secret now: it is shown only once. Your receiver verifies each message with it, as
          Standard Webhooks describes.
        </ShownOnce>
      ) : (
        <ChannelForm channel={channel} onSaved={saved} onClose={onClose} />
      )}
    </Dialog>
  );
}
