import { NativeSelect } from '@mantine/core';
import type { ReactNode } from 'react';
import type { NewInvitation } from '#shared/api/accounts.ts';
import { api } from '#web/lib/api.ts';
import { useForm } from '#web/lib/forms/use-form.ts';
import { ActionForm } from '#web/ui/action-form.tsx';
import { Dialog } from '#web/ui/dialog.tsx';
import { EmailField } from '#web/ui/email-field.tsx';
import { LinkOutcome } from './link-outcome.tsx';
import { useUsersRefresh } from './queries.ts';
import { ADMIN_POWERS, ROLE_LABELS } from './wording.ts';

const ROLES = Object.entries(ROLE_LABELS).map(([value, label]) => ({ value, label }));
const INITIAL: NewInvitation = { email: '', role: 'user' };

export function InviteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const invite = useForm({
    initial: INITIAL,
    labels: { email: 'Email address' },
    send: async (invitation, key) => ({ email: invitation.email, issued: await api.invite(invitation, key) }),
    onSaved: useUsersRefresh(),
  });

  return (
    <Dialog title="Invite a user" ignoresEscape={invite.isSuccess} onClose={onClose}>
      {invite.data ? (
        <LinkOutcome {...invite.data} onDone={onClose} />
      ) : (
        <ActionForm action="Invite" mutation={invite} onCancel={onClose}>
          <EmailField autoComplete="off" {...invite.field('email')} />
          <NativeSelect
            label="Role"
            description={`Everyone reads and writes articles. ${ADMIN_POWERS}`}
            data={ROLES}
            {...invite.field('role')}
          />
        </ActionForm>
      )}
    </Dialog>
  );
}
