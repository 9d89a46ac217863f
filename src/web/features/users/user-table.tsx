import type { ReactNode } from 'react';
import type { Account } from '#shared/api/accounts.ts';
import { formatAgo, useNow } from '#web/lib/format-ago.ts';
import { useSession } from '#web/lib/use-session.ts';
import { Badge } from '#web/ui/badge.tsx';
import { CellDetail, type Column, DataTable } from '#web/ui/data-table.tsx';
import { UserMenu } from './user-menu.tsx';
import { ROLE_LABELS } from './wording.ts';

function Who({ email, lastSignInAt, signIns }: Account): ReactNode {
  const now = useNow();
  return (
    <>
      {email}
      <CellDetail>
        {lastSignInAt ? `Last signed in ${formatAgo(lastSignInAt, now)}` : 'Never signed in'}
        {signIns > 0 && ` · ${signIns} open ${signIns === 1 ? 'sign-in' : 'sign-ins'}`}
      </CellDetail>
    </>
  );
}

function Protection({ hasPassword, isLinked, secondFactor }: Account): ReactNode {
  const usesSingleSignOn = Boolean(useSession().data?.singleSignOn) && isLinked;
  if (secondFactor === 'unreadable') return <Badge tone="warning">Second factor needs a reset</Badge>;
  if (!hasPassword && !usesSingleSignOn) return <Badge tone="warning">No password</Badge>;
  const either = usesSingleSignOn ? 'Password or single sign-on' : 'Password';
  const first = hasPassword ? either : 'Single sign-on';
  return secondFactor === 'enrolled' ? `${first} and second factor` : first;
}

function State({ disabled }: Account): ReactNode {
  return disabled ? <Badge tone="error">Disabled</Badge> : <Badge tone="success">Active</Badge>;
}

const COLUMNS: Column<Account>[] = [
  { heading: 'User', look: 'title', cell: (account) => <Who {...account} /> },
  { heading: 'Role', width: '7rem', cell: ({ role }) => ROLE_LABELS[role] },
  { heading: 'State', width: '8rem', cell: (account) => <State {...account} /> },
  {
    heading: 'Signs in with',
    width: '16rem',
    look: 'dimmed',
    cell: (account) => <Protection {...account} />,
  },
  { heading: 'Actions', width: '6rem', look: 'action', cell: (account) => <UserMenu account={account} /> },
];

export function UserTable({ accounts }: { accounts: Account[] }): ReactNode {
  return <DataTable label="Users" columns={COLUMNS} rows={accounts} />;
}
