import { NativeSelect } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Role } from '#shared/api/session.ts';
import { api } from '#web/lib/api.ts';
import { ActionForm } from '#web/ui/action-form.tsx';
import { Dialog } from '#web/ui/dialog.tsx';
import { EmailField } from '#web/ui/email-field.tsx';
import { LinkOutcome } from './link-outcome.tsx';
import { useUsersRefresh } from './queries.ts';
import { ADMIN_POWERS, ROLE_LABELS } from './wording.ts';

const ROLES = Object.entries(ROLE_LABELS).map(([value, label]) => ({ value, label }));

export function InviteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const refresh = useUsersRefresh();
  const [email, setEmail] = useInputState('');
  const [role, setRole] = useInputState<Role>('user');
  const invite = useMutation({
    mutationFn: () => api.invite({ email, role }),
    onSuccess: refresh,
    gcTime: 0,
  });

  return (
    <Dialog title="Invite a user" ignoresEscape={invite.isSuccess} onClose={onClose}>
      {invite.data ? (
        <LinkOutcome email={email} issued={invite.data} onDone={onClose} />
      ) : (
        <ActionForm action="Invite" mutation={invite} onCancel={onClose}>
          <EmailField autoComplete="off" value={email} onChange={setEmail} />
          <NativeSelect
            label="Role"
            description={`Everyone reads and writes articles. ${ADMIN_POWERS}`}
            data={ROLES}
            value={role}
            onChange={setRole}
          />
        </ActionForm>
      )}
    </Dialog>
  );
}
