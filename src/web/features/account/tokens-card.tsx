import { Button } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconPlus } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { ApiToken } from '#shared/api/tokens.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { api } from '#web/lib/api.ts';
import { formatAgo, useNow } from '#web/lib/format-ago.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { Badge } from '#web/ui/badge.tsx';
import { Card } from '#web/ui/card.tsx';
import { ConfirmDialog } from '#web/ui/confirm-dialog.tsx';
import { CellDetail, type Column, DataTable } from '#web/ui/data-table.tsx';
import { Empty, Loaded } from '#web/ui/states.tsx';
import { TlpLabel } from '#web/ui/tlp-label.tsx';
import { tokensQuery, useAccountRefresh } from './queries.ts';
import { ACCESS_LABELS, TokenDialog } from './token-dialog.tsx';

function Name({ name, owner, lastUsedAt }: ApiToken): ReactNode {
  const now = useNow();
  return (
    <>
      {name}
      <CellDetail>
        {owner} · {lastUsedAt ? `used ${formatAgo(lastUsedAt, now)}` : 'never used'}
      </CellDetail>
    </>
  );
}

const IMPAIRED = {
  limited: { label: 'Limited', why: 'Reads only, up to GREEN: its owner is no longer an admin' },
  suspended: { label: 'Suspended', why: 'Until its owner sets up a second factor' },
  ended: { label: 'Ended', why: 'Its owner was disabled' },
};

function Validity({ state, expiresAt }: ApiToken): ReactNode {
  const now = useNow();
  if (state !== 'ended' && (state === 'expired' || Date.parse(expiresAt) <= now)) {
    return <Badge tone="warning">Expired</Badge>;
  }
  if (state === 'active') return `Until ${writtenUtc(expiresAt.slice(0, 10))}`;
  const { label, why } = IMPAIRED[state];
  return (
    <>
      <Badge tone={state === 'ended' ? 'error' : 'warning'}>{label}</Badge>
      <CellDetail>{why}</CellDetail>
    </>
  );
}

function RevokeButton({ id, name, state }: ApiToken): ReactNode {
  const [isAsking, dialog] = useDisclosure();
  const revoke = useAction({ send: () => api.revokeToken(id), onSuccess: useAccountRefresh() });
  return (
    <>
      <Button variant="default" size="xs" px="xs" aria-label={`Revoke ${name}`} onClick={dialog.open}>
        Revoke
      </Button>
      <ConfirmDialog
        opened={isAsking}
        title={`Revoke ${name}?`}
        action="Revoke token"
        mutation={revoke}
        onClose={dialog.close}
      >
        {state === 'ended' || state === 'expired'
          ? 'It no longer works, and leaves this list.'
          : 'Whatever uses it is refused from its next request.'}
      </ConfirmDialog>
    </>
  );
}

const COLUMNS: Column<ApiToken>[] = [
  { heading: 'Token', look: 'title', cell: (token) => <Name {...token} /> },
  { heading: 'Access', width: '9rem', cell: ({ access }) => ACCESS_LABELS[access] },
  { heading: 'Ceiling', width: '12rem', cell: ({ tlp }) => <TlpLabel tlp={tlp} /> },
  { heading: 'Valid', width: '16rem', look: 'dimmed', cell: (token) => <Validity {...token} /> },
  { heading: 'Actions', width: '7rem', look: 'action', cell: (token) => <RevokeButton {...token} /> },
];

/** An admin sees everyone's tokens. */
export function TokensCard({ isAdmin }: { isAdmin: boolean }): ReactNode {
  const tokens = useQuery(tokensQuery);
  const [isCreating, dialog] = useDisclosure();
  const create = (
    <Button
      variant="default"
      size="xs"
      leftSection={<IconPlus size={14} aria-hidden />}
      onClick={dialog.open}
    >
      New token
    </Button>
  );

  return (
    <Card title={isAdmin ? 'API tokens of all users' : 'API tokens'} actions={create}>
      <Loaded query={tokens} loading="Loading tokens..." failed="Failed to load tokens.">
        {({ items }) =>
          items.length === 0 ? (
            <Empty message="No tokens yet.">
              <p>A token lets a script or another tool use the API without your password.</p>
            </Empty>
          ) : (
            <DataTable label="API tokens" columns={COLUMNS} rows={items} />
          )
        }
      </Loaded>
      {isCreating && <TokenDialog isAdmin={isAdmin} onClose={dialog.close} />}
    </Card>
  );
}
