import { TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Channel, HookKind, SavedChannel } from '#shared/api/delivery.ts';
import type { Tlp } from '#shared/tlp.ts';
import { api } from '#web/lib/api.ts';
import { withLabels } from '#web/lib/with-labels.ts';
import { ActionForm } from '#web/ui/action-form.tsx';
import { Choice } from '#web/ui/choices.tsx';
import { RadioGroup } from '#web/ui/radio-group.tsx';
import { CeilingField } from './ceiling-field.tsx';
import { ADDRESS_HINTS, KIND_LABELS } from './wording.ts';

const HOOK_KINDS: HookKind[] = ['slack', 'teams', 'webhook'];
const KINDS = HOOK_KINDS.map((value) => ({ value, label: KIND_LABELS[value] }));

interface ChannelFormProps {
  /** Absent for a new one. */
  channel?: Channel;
  onSaved: (channel: SavedChannel) => void;
  onCancel: () => void;
}

export function ChannelForm({ channel, onSaved, onCancel }: ChannelFormProps): ReactNode {
  const [newKind, setNewKind] = useState<HookKind>('slack');
  const [name, setName] = useState(channel?.name ?? '');
  const [url, setUrl] = useState('');
  const [ceiling, setCeiling] = useState<Tlp>(channel?.ceiling ?? 'GREEN');
  const [enabled, setEnabled] = useState(channel?.enabled ?? true);
  const [newSigningSecret, setNewSigningSecret] = useState(false);
  const kind = channel?.kind ?? newKind;

  const save = useMutation({
    mutationFn: () =>
      channel
        ? api.changeChannel(channel.id, { name, ceiling, enabled, newSigningSecret, url: url || undefined })
        : api.addChannel({ kind: newKind, name, url, ceiling }),
    onSuccess: onSaved,
  });
  const error = save.error && { message: withLabels(save.error.message, { name: 'Name', url: 'Address' }) };

  return (
    <ActionForm action="Save channel" mutation={{ ...save, error }} onCancel={onCancel}>
      {!channel && <RadioGroup legend="Kind" options={KINDS} value={newKind} onChange={setNewKind} />}
      {kind !== 'email' && (
        <>
          <TextInput
            label="Name"
            required
            withAsterisk={false}
            maxLength={100}
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
          <TextInput
            label="Address"
            type="url"
            autoComplete="off"
            required={!channel?.host}
            withAsterisk={false}
            description={`${ADDRESS_HINTS[kind]} The address is stored encrypted, and never shown again.`}
            placeholder={channel?.host ? `Leave empty to keep the address on ${channel.host}` : 'https://'}
            value={url}
            onChange={({ target }) => setUrl(target.value)}
          />
        </>
      )}
      <CeilingField ceiling={ceiling} isEmail={kind === 'email'} onChange={setCeiling} />
      {channel && (
        <div>
          <Choice
            type="checkbox"
            label="Paused: send nothing"
            checked={!enabled}
            onChange={() => setEnabled(!enabled)}
          />
          {kind === 'webhook' && (
            <Choice
              type="checkbox"
              label="Replace the signing secret"
              checked={newSigningSecret}
              onChange={() => setNewSigningSecret(!newSigningSecret)}
            />
          )}
        </div>
      )}
    </ActionForm>
  );
}
