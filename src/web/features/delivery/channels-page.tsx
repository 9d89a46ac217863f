import { Button } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Channel } from '#shared/api/delivery.ts';
import { api } from '#web/lib/api.ts';
import { Badge } from '#web/ui/badge.tsx';
import { Card } from '#web/ui/card.tsx';
import { CellDetail, type Column, DataTable } from '#web/ui/data-table.tsx';
import { Page } from '#web/ui/page.tsx';
import { Loaded } from '#web/ui/states.tsx';
import { TlpLabel } from '#web/ui/tlp-label.tsx';
import { ChannelActions } from './channel-actions.tsx';
import { ChannelDialog } from './channel-dialog.tsx';
import { DeliveryLog } from './delivery-log.tsx';
import { carriesAlerts, KIND_LABELS } from './wording.ts';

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
      subtitle="Where new alerts are announced, and how much each place is told."
      actions={add}
    >
      <Card>
        <Loaded query={channels} loading="Loading channels..." failed="Failed to load channels.">
          {({ items }) => <DataTable label="Channels" columns={[...COLUMNS, actions]} rows={items} />}
        </Loaded>
      </Card>
      <DeliveryLog scope="all" />
      {editing && <ChannelDialog {...editing} onClose={() => setEditing(undefined)} />}
    </Page>
  );
}
