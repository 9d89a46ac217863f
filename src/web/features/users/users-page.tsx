import { Button, Group } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconUserPlus } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Account } from '#shared/api/accounts.ts';
import { textFilter } from '#shared/text-filter.ts';
import { useAddressState } from '#web/lib/use-address-state.ts';
import { usePaging } from '#web/lib/use-paging.ts';
import { Card } from '#web/ui/card.tsx';
import { Page } from '#web/ui/page.tsx';
import { Pager } from '#web/ui/pager.tsx';
import { Empty, Loaded } from '#web/ui/states.tsx';
import { TextFilter } from '#web/ui/text-filter.tsx';
import { InvitationsCard } from './invitations-card.tsx';
import { InviteDialog } from './invite-dialog.tsx';
import { PolicyCard } from './policy-card.tsx';
import { usersQuery } from './queries.ts';
import { UserTable } from './user-table.tsx';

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
      {found.length === 0 ? (
        <Empty message="No email address holds that text." />
      ) : (
        <UserTable accounts={found.slice(offset, offset + limit)} />
      )}
      <Pager paging={paging} total={found.length} />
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
        <Loaded query={users} loading="Loading users..." failed="Failed to load users.">
          {({ items }) => <UserList accounts={items} />}
        </Loaded>
      </Card>
      <InvitationsCard />
      <PolicyCard />
      {isInviting && <InviteDialog onClose={dialog.close} />}
    </Page>
  );
}
