import { Button, List, Text, Textarea } from '@mantine/core';
import { type ReactNode, useRef, useState } from 'react';
import type { IssuedLink } from '#shared/api/accounts.ts';
import type { Role } from '#shared/api/session.ts';
import { cut } from '#shared/text.ts';
import { api } from '#web/lib/api.ts';
import { counted } from '#web/lib/format.ts';
import { reasonOf } from '#web/lib/forms/refusals.ts';
import { useForm } from '#web/lib/forms/use-form.ts';
import { readAddresses } from '#web/lib/pasted-addresses.ts';
import { Dialog } from '#web/ui/dialog.tsx';
import { ActionForm } from '#web/ui/form.tsx';
import { ShownOnce } from '#web/ui/shown-once.tsx';
import { InlineError } from '#web/ui/states.tsx';
import { RoleField } from './invitations.tsx';
import { useUsersRefresh } from './queries.ts';

const MOST_AT_ONCE = 1000;
const INITIAL: { pasted: string; role: Role } = { pasted: '', role: 'reader' };

interface Outcome {
  email: string;
  issued?: IssuedLink;
  problem?: string;
}

function Outcomes({ outcomes, onDone }: { outcomes: Outcome[]; onDone: () => void }): ReactNode {
  const refused = outcomes.filter(({ problem }) => problem);
  const unmailed = outcomes.filter(({ issued }) => issued?.link);
  const mailError = unmailed.find(({ issued }) => issued?.mailError)?.issued?.mailError;
  const invited = outcomes.length - refused.length;
  return (
    <>
      <Text size="sm" role="status">
        {counted(invited, 'person', 'people')} invited, {invited - unmailed.length} by mail.
      </Text>
      {refused.length > 0 && (
        <InlineError message={`${counted(refused.length, 'address was', 'addresses were')} not invited:`}>
          <List size="sm" style={{ overflowWrap: 'anywhere' }}>
            {refused.map(({ email, problem }) => (
              <List.Item key={email}>
                {email}: {problem}
              </List.Item>
            ))}
          </List>
        </InlineError>
      )}
      {mailError && <InlineError message={`Some links could not be mailed. ${mailError}`} />}
      {unmailed.length > 0 ? (
        <ShownOnce
          secret={unmailed.map(({ email, issued }) => `${email}\t${issued?.link}`).join('\n')}
          onDone={onDone}
        >
          Pass each link to its owner privately: whoever opens it chooses the password.
        </ShownOnce>
      ) : (
        <Button ml="auto" onClick={onDone} autoFocus>
          Done
        </Button>
      )}
    </>
  );
}

export function InviteManyDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [done, setDone] = useState(0);
  const isStopped = useRef(false);

  /** One at a time, since each may wait for the mail server. One refusal does not stop the rest. */
  async function inviteAll({ pasted, role }: typeof INITIAL, key: string): Promise<Outcome[]> {
    const { addresses } = readAddresses(pasted);
    if (addresses.length === 0) throw new Error('There is no email address in that text.');
    if (addresses.length > MOST_AT_ONCE)
      throw new Error(`Invite at most ${counted(MOST_AT_ONCE, 'person', 'people')} at once.`);
    const outcomes: Outcome[] = [];
    for (const [index, email] of addresses.entries()) {
      setDone(index);
      const outcome = isStopped.current
        ? { problem: 'You cancelled.' }
        : await api.invite({ email, role }, `${key}-${index}`).then(
            (issued) => ({ issued }),
            (error: Error) => ({ problem: reasonOf(error, { email: 'This' }) }),
          );
      outcomes.push({ email, ...outcome });
    }
    return outcomes;
  }

  const invite = useForm({ initial: INITIAL, send: inviteAll, onSaved: useUsersRefresh() });
  const { addresses, otherLines } = readAddresses(invite.values.pasted);
  const skipped = otherLines.length > 0 ? ` No address in: ${cut(otherLines.join('; '), 200)}` : '';

  /** The links that have been made so far are still to be shown. */
  function cancel(): void {
    if (invite.isPending) isStopped.current = true;
    else onClose();
  }

  return (
    <Dialog
      title="Invite many"
      size="medium"
      ignoresEscape={invite.isPending || invite.isSuccess}
      onClose={cancel}
    >
      {invite.data ? (
        <Outcomes outcomes={invite.data} onDone={onClose} />
      ) : (
        <ActionForm action="Invite all" mutation={invite} onCancel={cancel}>
          <Textarea
            label="Email addresses"
            description="Paste a column of a spreadsheet, or the To line of a mail."
            rows={8}
            readOnly={invite.isPending}
            {...invite.field('pasted')}
          />
          <Text size="xs" c="dimmed" role="status">
            {invite.isPending
              ? `${done} of ${addresses.length} done.`
              : `${counted(addresses.length, 'address', 'addresses')}.${skipped}`}
          </Text>
          <RoleField {...invite.field('role')} />
        </ActionForm>
      )}
    </Dialog>
  );
}
