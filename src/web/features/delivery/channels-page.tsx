import { Button, Group } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Channel } from '#shared/api/delivery.ts';
import { api, useReread } from '#web/lib/api.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { Badge, TlpLabel } from '#web/ui/badges.tsx';
import { SmallButton } from '#web/ui/buttons.tsx';
import { Card } from '#web/ui/card.tsx';
import { CellDetail, type Column, LoadedTable } from '#web/ui/data-table.tsx';
import { ConfirmDialog, useQuestion } from '#web/ui/form.tsx';
import { Page } from '#web/ui/page.tsx';
import { ChannelDialog } from './channel-dialog.tsx';
import { carriesAlerts, DeliveryLog, KIND_LABELS, TestButton } from './deliveries.tsx';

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
    width: '10.5rem',
    look: 'dimmed',
    cell: ({ ceiling }) => (carriesAlerts(ceiling) ? 'In full' : 'Count and link only'),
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
      subtitle="Where new alerts are sent, and how much detail each channel gets."
      actions={add}
    >
      <Card>
        <LoadedTable query={channels} what="channels" label="Channels" columns={[...COLUMNS, actions]} />
      </Card>
      <DeliveryLog scope="all" />
      {editing && <ChannelDialog {...editing} onClose={() => setEditing(undefined)} />}
    </Page>
  );
}
