import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Channel, HookKind, SavedChannel } from '#shared/api/delivery.ts';
import type { Tlp } from '#shared/tlp.ts';
import { api } from '#web/lib/api.ts';
import { useEditForm } from '#web/lib/forms/use-edit-form.ts';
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
  onClose: () => void;
}

interface Values {
  kind: HookKind;
  name: string;
  url: string;
  ceiling: Tlp;
  enabled: boolean;
  newSigningSecret: boolean;
}

function valuesOf(channel: SavedChannel | undefined): Values {
  const { kind = 'slack', name = '', ceiling = 'GREEN', enabled = true } = channel ?? {};
  return {
    kind: kind === 'email' ? 'slack' : kind,
    name,
    url: '',
    ceiling,
    enabled,
    newSigningSecret: false,
  };
}

export function ChannelForm({ channel, onSaved, onClose }: ChannelFormProps): ReactNode {
  const form = useEditForm<Values, SavedChannel, Values>({
    name: `channel ${channel?.id}`,
    stored: channel,
    labels: { name: 'Name', url: 'Address', ceiling: 'TLP ceiling', enabled: 'Sending' },
    secrets: ['url'],
    fixed: ['kind'],
    valuesOf,
    documentOf: (values) => values,
    create: api.addChannel,
    update: ({ id }, changes) => api.changeChannel(id, changes),
    onSaved,
    onDone: ({ signingSecret }) => signingSecret ?? onClose(),
  });
  const { values, change } = form;
  const { ceiling, enabled, newSigningSecret } = values;
  const kind = channel?.kind ?? values.kind;

  return (
    <ActionForm action="Save channel" mutation={form} onCancel={onClose}>
      {!channel && (
        <RadioGroup
          legend="Kind"
          options={KINDS}
          value={values.kind}
          onChange={(chosen) => change({ kind: chosen })}
        />
      )}
      {kind !== 'email' && (
        <>
          <TextInput label="Name" required withAsterisk={false} maxLength={100} {...form.field('name')} />
          <TextInput
            label="Address"
            type="url"
            autoComplete="off"
            required={!channel?.host}
            withAsterisk={false}
            description={`${ADDRESS_HINTS[kind]} The address is stored encrypted, and never shown again.`}
            placeholder={channel?.host ? `Leave empty to keep the address on ${channel.host}` : 'https://'}
            {...form.field('url')}
          />
        </>
      )}
      <CeilingField
        ceiling={ceiling}
        isEmail={kind === 'email'}
        onChange={(chosen) => change({ ceiling: chosen })}
      />
      {channel && (
        <div>
          <Choice
            type="checkbox"
            label="Paused: send nothing"
            checked={!enabled}
            onChange={() => change({ enabled: !enabled })}
          />
          {kind === 'webhook' && (
            <Choice
              type="checkbox"
              label="Replace the signing secret"
              checked={newSigningSecret}
              onChange={() => change({ newSigningSecret: !newSigningSecret })}
            />
          )}
        </div>
      )}
    </ActionForm>
  );
}
