import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Invitation } from '#shared/api/accounts.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { api } from '#web/lib/api.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { BusyButton } from '#web/ui/busy-button.tsx';
import { Card } from '#web/ui/card.tsx';
import { type Column, DataTable } from '#web/ui/data-table.tsx';
import { showNotice } from '#web/ui/notice.tsx';
import { Loaded } from '#web/ui/states.tsx';
import { invitationsQuery, useUsersRefresh } from './queries.ts';
import { ROLE_LABELS } from './wording.ts';

function WithdrawButton({ id, email }: Invitation): ReactNode {
  const refresh = useUsersRefresh();
  const withdraw = useAction({
    send: () => api.withdrawInvitation(id),
    onSuccess: refresh,
    onError: ({ message }) => {
      showNotice({ message, failed: true });
      // It may just have been accepted, and then there is a new account to see.
      return refresh();
    },
  });
  return (
    <BusyButton
      variant="default"
      size="xs"
      aria-label={`Withdraw the invitation to ${email}`}
      busy={withdraw.isPending}
      onClick={() => withdraw.mutate()}
    >
      Withdraw
    </BusyButton>
  );
}

const COLUMNS: Column<Invitation>[] = [
  { heading: 'Invited', look: 'title', cell: ({ email }) => email },
  { heading: 'Role', width: '7rem', cell: ({ role }) => ROLE_LABELS[role] },
  { heading: 'Invited by', look: 'dimmed', cell: ({ invitedBy }) => invitedBy ?? 'Unknown' },
  { heading: 'Valid', width: '14rem', look: 'dimmed', cell: (row) => `Until ${writtenUtc(row.expiresAt)}` },
  { heading: 'Actions', width: '8rem', look: 'actions', cell: (row) => <WithdrawButton {...row} /> },
];

export function InvitationsCard(): ReactNode {
  const invitations = useQuery(invitationsQuery);
  if (invitations.isPending || invitations.data?.total === 0) return null;
  return (
    <Card title="Open invitations">
      <Loaded query={invitations} loading="Loading..." failed="Failed to load invitations.">
        {({ items }) => <DataTable label="Open invitations" columns={COLUMNS} rows={items} />}
      </Loaded>
    </Card>
  );
}
