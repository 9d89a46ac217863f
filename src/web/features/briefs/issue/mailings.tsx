import { Button, Group, ModalBaseBody } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconMail, IconMailExclamation } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { BriefIssue } from '#shared/api/brief-issues.ts';
import type { IssueMailing } from '#shared/api/mailing-list.ts';
import { issueName } from '#shared/issue-layout.ts';
import { isWithin, type Tlp } from '#shared/tlp.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { issueMailApi } from '#web/lib/api/issue-mail.ts';
import { useReread } from '#web/lib/api.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { Badge } from '#web/ui/badges.tsx';
import { LinkButton, SmallButton } from '#web/ui/buttons.tsx';
import { CellDetail, type Column, LoadedTable } from '#web/ui/data-table.tsx';
import { DeliveryBadge } from '#web/ui/delivery-badge.tsx';
import { Dialog } from '#web/ui/dialog.tsx';
import { FormError } from '#web/ui/form.tsx';
import { Empty } from '#web/ui/states.tsx';
import { MAILING_LIST_ADDRESS, useEmail } from './mail-state.ts';

const POLL_MS = 2000;

function Result({ last }: IssueMailing): ReactNode {
  if (!last) return <Badge>No mail</Badge>;
  return (
    <>
      <DeliveryBadge {...last} accepted /> {writtenUtc(last.createdAt)}
      <CellDetail>{last.outcome}</CellDetail>
    </>
  );
}

function explain(email: ReturnType<typeof useEmail>, tlp: Tlp): string {
  if (!email) return '';
  if (!email.available)
    return 'This portal sends no email at present. You can download the Word file instead.';
  if (isWithin(tlp, email.ceiling)) return 'Each person gets their own mail. This list looks back 30 days.';
  return `Email carries up to TLP:${email.ceiling}, and this issue is TLP:${tlp}, so a mail says only that it was issued. An admin sets that ceiling under Channels.`;
}

/** Opens the list of who was mailed the issue, from which it can be sent again. */
export function MailButton({ issue }: { issue: BriefIssue }): ReactNode {
  const [isOpen, { open, close }] = useDisclosure();
  const email = useEmail();
  const mailings = useQuery({
    queryKey: ['issue-mail', issue.number],
    queryFn: () => issueMailApi.mailings(issue.number),
    refetchInterval: ({ state }) =>
      isOpen && state.data?.items.some(({ last }) => last?.status === 'waiting') && POLL_MS,
  });
  const reread = useReread('issue-mail');
  const send = useAction({
    send: (emails: string[], key) => issueMailApi.mail(issue.number, emails, key),
    onSuccess: reread,
    overlaps: true,
  });
  const maySend = ({ account, last }: IssueMailing): boolean =>
    Boolean(email?.available) && account !== 'disabled' && last?.status !== 'waiting';
  const lacking = mailings.data?.items.filter((row) => maySend(row) && !row.hasIt) ?? [];
  const failures = mailings.data?.items.filter(({ last }) => last?.status === 'failed').length ?? 0;
  const Icon = failures > 0 ? IconMailExclamation : IconMail;

  function SendButton(row: IssueMailing): ReactNode {
    const label = row.last ? 'Send again' : 'Send';
    return (
      <SmallButton
        disabled={!maySend(row)}
        aria-label={`${label} to ${row.email}`}
        onClick={() => send.mutate([row.email])}
      >
        {label}
      </SmallButton>
    );
  }
  const columns: Column<IssueMailing>[] = [
    { heading: 'To', width: '36%', look: 'title', cell: (row) => row.email },
    { heading: 'Last mail', cell: Result },
    { heading: 'Action', width: '7.5rem', look: 'action', cell: SendButton },
  ];

  return (
    <>
      <Button
        variant="default"
        leftSection={<Icon size={16} aria-hidden />}
        onClick={() => {
          open();
          void reread();
        }}
      >
        {failures > 0 ? `Mail: ${failures} failed` : 'Mail'}
      </Button>
      {isOpen && (
        <Dialog title={`Mail of ${issueName(issue)}`} size="large" onClose={close}>
          <ModalBaseBody p={0}>{explain(email, issue.tlp)}</ModalBaseBody>
          <LoadedTable
            query={mailings}
            what="the mail"
            label="Mail"
            columns={columns}
            empty={<Empty message="Nobody is on the mailing list." />}
          />
          <FormError form={send} />
          <Group justify="flex-end" gap="xs">
            <LinkButton variant="default" to={MAILING_LIST_ADDRESS} mr="auto">
              Mailing list
            </LinkButton>
            {lacking.length > 1 && email && isWithin(issue.tlp, email.ceiling) && (
              <Button variant="default" onClick={() => send.mutate(lacking.map((row) => row.email))}>
                Send to the {lacking.length} without it
              </Button>
            )}
            <Button onClick={close} data-autofocus>
              Close
            </Button>
          </Group>
        </Dialog>
      )}
    </>
  );
}
