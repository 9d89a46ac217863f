import { Group, Stack, Textarea } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { ListedAddress } from '#shared/api/mailing-list.ts';
import { writtenDay } from '#shared/written-dates.ts';
import { issueMailApi } from '#web/lib/api/issue-mail.ts';
import { useReread } from '#web/lib/api.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { useForm } from '#web/lib/forms/use-form.ts';
import { readAddresses } from '#web/lib/pasted-addresses.ts';
import { useIsAdmin } from '#web/lib/session.ts';
import { Badge } from '#web/ui/badges.tsx';
import { ActionButton, BusyButton } from '#web/ui/buttons.tsx';
import { Card, CardBody } from '#web/ui/card.tsx';
import { type Column, LoadedTable } from '#web/ui/data-table.tsx';
import { Form, FormError } from '#web/ui/form.tsx';
import { noticeFailure, showNotice } from '#web/ui/notice.tsx';
import { Page } from '#web/ui/page.tsx';
import { Empty } from '#web/ui/states.tsx';
import { BriefTabs } from '../brief-tabs.tsx';
import { mailingListQuery, useEmail } from './mail-state.ts';

const ACCOUNTS: Record<ListedAddress['account'], ReactNode> = {
  active: <Badge tone="accent">Has an account</Badge>,
  none: <Badge>No account</Badge>,
  disabled: <Badge tone="warning">Disabled: gets nothing</Badge>,
};

function RemoveButton({ id, email }: ListedAddress): ReactNode {
  const reread = useReread('issue-mail');
  const remove = useAction({
    send: () => issueMailApi.removeFromList(id),
    onSuccess: () => {
      showNotice({ message: `${email} was taken off the list.` });
      return reread();
    },
    onError: noticeFailure(`${email} was not taken off the list.`),
  });
  return (
    <ActionButton action={remove} variant="default" size="xs" aria-label={`Remove ${email}`}>
      Remove
    </ActionButton>
  );
}

const COLUMNS: Column<ListedAddress>[] = [
  { heading: 'Address', look: 'title', cell: ({ email }) => email },
  { heading: 'Account', width: '12rem', cell: ({ account }) => ACCOUNTS[account] },
  { heading: 'Added', look: 'dimmed', cell: (row) => `${writtenDay(row.addedAt)} by ${row.addedBy}` },
];
const ADMINS_COLUMNS: Column<ListedAddress>[] = [
  ...COLUMNS,
  { heading: 'Action', width: '6.5rem', look: 'action', cell: (row) => <RemoveButton {...row} /> },
];

function AddForm(): ReactNode {
  const reread = useReread('issue-mail');
  const form = useForm({
    initial: { emails: '' },
    labels: { emails: 'Addresses' },
    send: ({ emails }) => issueMailApi.addToList(readAddresses(emails).addresses),
    onSaved: (_, { emails }) => {
      const { otherLines } = readAddresses(emails);
      if (otherLines.length > 0) showNotice({ message: `No address was found in: ${otherLines.join('; ')}` });
      return reread();
    },
  });
  return (
    <Form form={form}>
      <Stack gap="sm" maw="40rem">
        <Textarea
          label="Addresses"
          description="One on each line, or pasted from a mail. They need no account."
          rows={3}
          required
          withAsterisk={false}
          spellCheck={false}
          autoCapitalize="off"
          {...form.field('emails')}
        />
        <FormError form={form} />
        <Group>
          <BusyButton type="submit" busy={form.isPending}>
            Add to the list
          </BusyButton>
        </Group>
      </Stack>
    </Form>
  );
}

function whatIsSent(email: ReturnType<typeof useEmail>): string {
  if (!email) return '';
  if (!email.available) return 'This portal sends no email at present.';
  const above = email.ceiling === 'RED' ? '' : ' Of an issue above that, they get only a notice.';
  return `Email carries up to TLP:${email.ceiling}.${above}`;
}

export function MailingListPage(): ReactNode {
  const isAdmin = useIsAdmin();
  const list = useQuery(mailingListQuery);
  return (
    <Page
      title="Mailing list"
      subtitle={`Each issue is mailed to these people, with its Word file. ${whatIsSent(useEmail())}`}
    >
      <BriefTabs />
      <Card>
        <LoadedTable
          query={list}
          what="the mailing list"
          label="Mailing list"
          columns={isAdmin ? ADMINS_COLUMNS : COLUMNS}
          empty={<Empty message="Nobody is on the mailing list." />}
        />
      </Card>
      <Card title="Add people">
        <CardBody>
          {isAdmin ? (
            <AddForm />
          ) : (
            'Ask an admin. Only they change the list, because it can lead outside the company.'
          )}
        </CardBody>
      </Card>
    </Page>
  );
}
