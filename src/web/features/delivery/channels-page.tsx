import { Button, Group, Stack, Text, TextInput } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { type AlertFilter, describeFilter, FILTER_LABELS, filterOf } from '#shared/alert-filter.ts';
import type { Channel, HookKind, SavedChannel } from '#shared/api/delivery.ts';
import { SEVERITY_LEVELS } from '#shared/feeds/events.ts';
import { TLP_LEVELS, type Tlp } from '#shared/tlp.ts';
import { api, useReread } from '#web/lib/api.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { useEditForm } from '#web/lib/forms/use-edit-form.ts';
import type { Binding } from '#web/lib/forms/use-form.ts';
import { Badge, TlpLabel } from '#web/ui/badges.tsx';
import { SmallButton } from '#web/ui/buttons.tsx';
import { Card } from '#web/ui/card.tsx';
import { Checkbox, RadioGroup } from '#web/ui/choices.tsx';
import { CellDetail, type Column, LoadedTable } from '#web/ui/data-table.tsx';
import { Dialog } from '#web/ui/dialog.tsx';
import { ActionForm, ConfirmDialog, RequiredInput, useQuestion } from '#web/ui/form.tsx';
import { Page } from '#web/ui/page.tsx';
import { ShownOnce } from '#web/ui/shown-once.tsx';
import {
  ADDRESS_HINTS,
  carriesAlerts,
  DeliveryLog,
  Explanation,
  KIND_LABELS,
  TestButton,
} from './deliveries.tsx';
import { EscalationChains } from './escalation.tsx';
import { FilterFields } from './filter-fields.tsx';

const CEILINGS = TLP_LEVELS.map((value) => ({ value, label: value }));

/** Explains the chosen ceiling, because with the default one a message has no alert's text. */
function CeilingField({ isEmail, ...ceiling }: Binding<Tlp> & { isEmail: boolean }): ReactNode {
  const inFull = carriesAlerts(ceiling.value);
  return (
    <Stack gap={6}>
      <RadioGroup legend="TLP ceiling" options={CEILINGS} {...ceiling} />
      <Explanation>
        <Text inherit fw={600}>
          {inFull ? 'Alerts leave the portal in full.' : 'Alerts arrive as their kind and level only.'}
        </Text>
        <Text inherit>
          {inFull
            ? 'They name your sites, suppliers, products and travellers. Whoever reads or runs this channel sees them.'
            : 'Alerts count as TLP:AMBER, so a message says only "Severe earthquake near a site", with a count and a link. Choose AMBER to send their titles and reasons.'}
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

interface Values extends AlertFilter {
  kind: HookKind;
  name: string;
  url: string;
  ceiling: Tlp;
  enabled: boolean;
  indicators: boolean;
  newSigningSecret: boolean;
}

function valuesOf(channel: SavedChannel | undefined): Values {
  const { kind = 'slack', name = '', ceiling = 'GREEN', enabled = true, indicators = false } = channel ?? {};
  return {
    kind: kind === 'email' ? 'slack' : kind,
    name,
    url: '',
    ceiling,
    enabled,
    indicators,
    ...filterOf(channel),
    newSigningSecret: false,
  };
}

function ChannelForm({ channel, onSaved, onClose }: ChannelFormProps): ReactNode {
  const form = useEditForm<Values, SavedChannel, Values>({
    name: `channel ${channel?.id}`,
    stored: channel,
    labels: {
      name: 'Name',
      url: 'Address',
      ceiling: 'TLP ceiling',
      enabled: 'Sending',
      indicators: 'Shared indicators',
      ...FILTER_LABELS,
    },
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
          <FilterFields levels={SEVERITY_LEVELS} form={form} />
        </>
      )}
      <CeilingField isEmail={kind === 'email'} {...form.bind('ceiling')} />
      <Checkbox
        label="Tell it when indicators are shared"
        description={`The article's title and a count, never the values.${kind === 'email' ? ' It goes to each writer who gets alerts by mail.' : ''}`}
        {...form.bind('indicators')}
      />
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

function ChannelDialog({ channel, onClose }: { channel?: Channel; onClose: () => void }): ReactNode {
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

function ChannelActions({ channel, onEdit }: { channel: Channel; onEdit: () => void }): ReactNode {
  const { id, name, kind } = channel;

  const [ask, question] = useQuestion();
  const remove = useAction({
    send: () => api.deleteChannel(id),
    onSuccess: useReread('delivery'),
  });

  return (
    <Group gap={6} wrap="nowrap">
      <TestButton size="xs" aria-label={`Test ${name}`} send={() => api.testChannel(id)}>
        Test
      </TestButton>
      <SmallButton aria-label={`Edit ${name}`} onClick={onEdit}>
        Edit
      </SmallButton>
      {kind !== 'email' && (
        <SmallButton aria-label={`Delete ${name}`} onClick={ask}>
          Delete
        </SmallButton>
      )}
      <ConfirmDialog {...question} title={`Delete ${name}?`} action="Delete channel" mutation={remove}>
        Its address, its log and its unsent messages are deleted too.
      </ConfirmDialog>
    </Group>
  );
}

function Name({ name, kind, host, problem }: Channel): ReactNode {
  return (
    <>
      {name}
      <CellDetail>{problem ?? `${KIND_LABELS[kind]} through ${host}`}</CellDetail>
    </>
  );
}

function State({ problem, enabled }: Channel): ReactNode {
  if (problem) return <Badge tone="warning">Needs setting up</Badge>;
  return enabled ? <Badge tone="success">On</Badge> : <Badge>Paused</Badge>;
}

const COLUMNS: Column<Channel>[] = [
  { heading: 'Channel', look: 'title', cell: (channel) => <Name {...channel} /> },
  { heading: 'State', width: '9.5rem', cell: (channel) => <State {...channel} /> },
  { heading: 'Ceiling', width: '10rem', cell: ({ ceiling }) => <TlpLabel tlp={ceiling} /> },
  {
    heading: 'Alerts',
    width: '22%',
    cell: (channel) => (
      <>
        {channel.kind === 'email' ? 'As each person chooses' : describeFilter(channel)}
        <CellDetail>{carriesAlerts(channel.ceiling) ? 'In full' : 'Kind and level only'}</CellDetail>
      </>
    ),
  },
];

export function ChannelsPage(): ReactNode {
  const channels = useQuery({ queryKey: ['delivery', 'channels'], queryFn: api.channels });
  // Held here and not in the row, which goes when a colleague deletes the channel.
  const [editing, setEditing] = useState<{ channel?: Channel }>();
  const actions: Column<Channel> = {
    heading: 'Actions',
    width: '14rem',
    look: 'actions',
    cell: (channel) => <ChannelActions channel={channel} onEdit={() => setEditing({ channel })} />,
  };
  const add = (
    <Button leftSection={<IconPlus size={16} aria-hidden />} onClick={() => setEditing({})}>
      Add channel
    </Button>
  );

  return (
    <Page
      title="Channels"
      subtitle="Where new alerts are sent, in how much detail, and who is told when nobody answers."
      actions={add}
    >
      <Card>
        <LoadedTable query={channels} what="channels" label="Channels" columns={[...COLUMNS, actions]} />
      </Card>
      <EscalationChains channels={channels.data?.items ?? []} />
      <DeliveryLog scope="all" />
      {editing && <ChannelDialog {...editing} onClose={() => setEditing(undefined)} />}
    </Page>
  );
}
