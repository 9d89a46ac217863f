import { IconLogout } from '@tabler/icons-react';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '#web/lib/api.ts';
import { sendUnsavedTexts } from '#web/lib/unsaved-texts.ts';
import { BusyButton } from '#web/ui/busy-button.tsx';
import { showNotice } from '#web/ui/notice.tsx';
import { forgetUser } from './session.ts';

export function LogOutButton(): ReactNode {
  const queryClient = useQueryClient();
  const logOut = useMutation({
    mutationFn: () => sendUnsavedTexts().then(api.signOut),
    onSuccess: () => forgetUser(queryClient),
    // Only the server can end the session, so the login page would be a false comfort here.
    onError: (error) => showNotice({ message: `You are still logged in. ${error.message}`, failed: true }),
  });

  return (
    <BusyButton
      variant="default"
      size="xs"
      flex="none"
      leftSection={<IconLogout size={15} aria-hidden />}
      busy={logOut.isPending}
      onClick={() => logOut.mutate()}
    >
      Log Out
    </BusyButton>
  );
}
