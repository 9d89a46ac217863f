import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { OpenSignIn } from '#shared/api/accounts.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { api } from '#web/lib/api.ts';
import { formatAgo, useNow } from '#web/lib/format-ago.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { Badge } from '#web/ui/badge.tsx';
import { BusyButton } from '#web/ui/busy-button.tsx';
import { Card } from '#web/ui/card.tsx';
import { type Column, DataTable } from '#web/ui/data-table.tsx';
import { showNotice } from '#web/ui/notice.tsx';
import { Loaded } from '#web/ui/states.tsx';
import { signInsQuery, useAccountRefresh } from './queries.ts';

/** Without a sign-in, it ends all but this one. */
function EndButton({ signIn }: { signIn?: OpenSignIn }): ReactNode {
  const end = useAction({
    send: () => (signIn ? api.endSignIn(signIn.id) : api.endOtherSignIns()),
    onSuccess: useAccountRefresh(),
    onError: ({ message }) => showNotice({ message, failed: true }),
  });
  return (
    <BusyButton
      variant="default"
      size="xs"
      aria-label={signIn && `End the sign-in from ${signIn.browser}`}
      busy={end.isPending}
      onClick={() => end.mutate()}
    >
      {signIn ? 'End' : 'End all others'}
    </BusyButton>
  );
}

function Activity({ current, lastSeenAt }: OpenSignIn): ReactNode {
  const now = useNow();
  return current ? <Badge tone="accent">This browser</Badge> : `Active ${formatAgo(lastSeenAt, now)}`;
}

const COLUMNS: Column<OpenSignIn>[] = [
  { heading: 'Browser', look: 'title', cell: ({ browser }) => browser },
  { heading: 'Address', look: 'date', cell: ({ address }) => address },
  { heading: 'Signed in', width: '12rem', look: 'date', cell: ({ signedInAt }) => writtenUtc(signedInAt) },
  { heading: 'Activity', width: '12rem', look: 'dimmed', cell: (row) => <Activity {...row} /> },
  {
    heading: 'Actions',
    width: '7rem',
    look: 'action',
    cell: (row) => !row.current && <EndButton signIn={row} />,
  },
];

export function SignInsCard(): ReactNode {
  const signIns = useQuery(signInsQuery);
  const hasOthers = signIns.data?.items.some(({ current }) => !current);
  return (
    <Card title="Sign-ins" actions={hasOthers && <EndButton />}>
      <Loaded query={signIns} loading="Loading your sign-ins..." failed="Failed to load your sign-ins.">
        {({ items }) => <DataTable label="Sign-ins" columns={COLUMNS} rows={items} />}
      </Loaded>
    </Card>
  );
}
