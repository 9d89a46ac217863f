import { IconLogout } from '@tabler/icons-react';
import { useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { TYPING_LOST, wouldLoseTyping } from '#web/lib/forms/unsaved.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { BusyButton } from '#web/ui/busy-button.tsx';
import { LeaveQuestion } from '#web/ui/dialog.tsx';
import { leaveByChoice } from './arrival.ts';
import { signOut } from './session.ts';

export function LogOutButton(): ReactNode {
  const queryClient = useQueryClient();
  const [isAsking, setAsking] = useState(false);
  const logOut = useAction({
    send: () => {
      leaveByChoice();
      return signOut(queryClient);
    },
  });

  return (
    <>
      <BusyButton
        variant="default"
        size="xs"
        flex="none"
        leftSection={<IconLogout size={15} aria-hidden />}
        busy={logOut.isPending}
        onClick={() => (wouldLoseTyping() ? setAsking(true) : logOut.mutate())}
      >
        Log Out
      </BusyButton>
      {isAsking && (
        <LeaveQuestion cost={TYPING_LOST} onLeave={() => logOut.mutate()} onStay={() => setAsking(false)} />
      )}
    </>
  );
}
