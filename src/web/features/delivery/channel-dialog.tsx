import { Stack, Text, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { Channel, HookKind, SavedChannel } from '#shared/api/delivery.ts';
import { TLP_LEVELS, type Tlp } from '#shared/tlp.ts';
import { api, useReread } from '#web/lib/api.ts';
import { useEditForm } from '#web/lib/forms/use-edit-form.ts';
import type { Binding } from '#web/lib/forms/use-form.ts';
import { Checkbox, RadioGroup } from '#web/ui/choices.tsx';
import { Dialog } from '#web/ui/dialog.tsx';
import { ActionForm, RequiredInput } from '#web/ui/form.tsx';
import { ShownOnce } from '#web/ui/shown-once.tsx';
import { ADDRESS_HINTS, carriesAlerts, Explanation, KIND_LABELS } from './deliveries.tsx';

const CEILINGS = TLP_LEVELS.map((value) => ({ value, label: value }));

/** Explains the chosen ceiling, because with the default one a message has no alert's text. */
function CeilingField({ isEmail, ...ceiling }: Binding<Tlp> & { isEmail: boolean }): ReactNode {
  const inFull = carriesAlerts(ceiling.value);
  return (
    <Stack gap={6}>
      <RadioGroup legend="TLP ceiling" options={CEILINGS} {...ceiling} />
      <Explanation>
        <Text inherit fw={600}>
          {inFull ? 'Alerts leave the portal in full.' : 'Alerts arrive as a count and a link only.'}
        </Text>
        <Text inherit>
          {inFull
            ? 'They name your sites, suppliers, products and travellers. Whoever reads or runs this channel sees them.'
            : 'Alerts count as TLP:AMBER, so a message says only "3 new alerts". Choose AMBER to send their titles and reasons.'}
          {isEmail && ' Articles and the Daily Brief keep to the same ceiling.'}
        </Text>
      </Explanation>
    </Stack>
  );
}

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

function ChannelForm({ channel, onSaved, onClose }: ChannelFormProps): ReactNode {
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
  const { enabled } = values;
  const kind = channel?.kind ?? values.kind;

  return (
    <ActionForm action="Save channel" mutation={form} onCancel={onClose}>
      {!channel && <RadioGroup legend="Kind" options={KINDS} {...form.bind('kind')} />}
      {kind !== 'email' && (
        <>
          <RequiredInput label="Name" maxLength={100} {...form.field('name')} />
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
      <CeilingField isEmail={kind === 'email'} {...form.bind('ceiling')} />
      {channel && (
        <div>
          <Checkbox
            label="Paused: send nothing"
            value={!enabled}
            onChange={(isOn) => change({ enabled: !isOn })}
          />
          {kind === 'webhook' && (
            <Checkbox label="Replace the signing secret" {...form.bind('newSigningSecret')} />
          )}
        </div>
      )}
    </ActionForm>
  );
}

export function ChannelDialog({ channel, onClose }: { channel?: Channel; onClose: () => void }): ReactNode {
  const reread = useReread('delivery');
  const [secret, setSecret] = useState<string>();
  const formTitle = channel ? `Edit ${channel.name}` : 'Add channel';

  function saved({ signingSecret }: SavedChannel): void {
    void reread();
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
