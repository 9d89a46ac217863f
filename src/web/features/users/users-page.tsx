import { Button, Group } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconUserPlus } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Account } from '#shared/api/accounts.ts';
import { textFilter } from '#shared/text-filter.ts';
import { useAddressState, usePaging } from '#web/lib/address.ts';
import { counted, formatAgo, useNow } from '#web/lib/format.ts';
import { useSession } from '#web/lib/session.ts';
import { Badge } from '#web/ui/badges.tsx';
import { Card } from '#web/ui/card.tsx';
import { CellDetail, type Column, PagedTable } from '#web/ui/data-table.tsx';
import { TextFilter } from '#web/ui/filters.tsx';
import { Page } from '#web/ui/page.tsx';
import { Empty, Loaded } from '#web/ui/states.tsx';
import { InvitationsCard, InviteDialog } from './invitations.tsx';
import { PolicyCard } from './policy-card.tsx';
import { ROLE_LABELS, usersQuery } from './queries.ts';
import { UserMenu } from './user-menu.tsx';

function Who({ email, lastSignInAt, signIns }: Account): ReactNode {
  const now = useNow();
  return (
    <>
      {email}
      <CellDetail>
        {lastSignInAt ? `Last signed in ${formatAgo(lastSignInAt, now)}` : 'Never signed in'}
        {signIns > 0 && ` · ${counted(signIns, 'open sign-in')}`}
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

const ROWS_PER_PAGE = 25;

function UserList({ accounts }: { accounts: Account[] }): ReactNode {
  const [parameters, change] = useAddressState();
  const paging = usePaging(ROWS_PER_PAGE);
  const { offset, limit } = paging.range;
  const text = parameters.get('q') ?? '';
  const hasText = textFilter(text);
  const found = accounts.filter(({ email }) => hasText([email]));

  return (
    <>
      <Group px="md" py="sm" maw="24rem">
        <TextFilter text={text} onChange={(q) => change({ q, page: undefined })} />
      </Group>
      <PagedTable
        label="Users"
        columns={COLUMNS}
        items={found.slice(offset, offset + limit)}
        paging={paging}
        total={found.length}
        empty={<Empty message="No email address contains that text." />}
      />
    </>
  );
}

export function UsersPage(): ReactNode {
  const users = useQuery(usersQuery);
  const [isInviting, dialog] = useDisclosure();
  const invite = (
    <Button leftSection={<IconUserPlus size={16} aria-hidden />} onClick={dialog.open}>
      Invite user
    </Button>
  );

  return (
    <Page title="Users" subtitle="Who can sign in, and how." actions={invite}>
      <Card>
        <Loaded query={users} what="users">
          {({ items }) => <UserList accounts={items} />}
        </Loaded>
      </Card>
      <InvitationsCard />
      <PolicyCard />
      {isInviting && <InviteDialog onClose={dialog.close} />}
    </Page>
  );
}
