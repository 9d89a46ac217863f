import { IconLogout } from '@tabler/icons-react';
import { useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { useNow } from '#web/lib/format.ts';
import { TYPING_LOST, wouldLoseTyping } from '#web/lib/forms/unsaved.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { useSession } from '#web/lib/session.ts';
import { BusyButton } from '#web/ui/buttons.tsx';
import { LeaveQuestion } from '#web/ui/dialog.tsx';
import { leaveByChoice } from './arrival.ts';
import classes from './profile-card.module.css';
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

function Clock(): ReactNode {
  const now = new Date(useNow(1000));
  return <time dateTime={now.toISOString()}>{now.toLocaleString('en-GB')}</time>;
}

export function ProfileCard(): ReactNode {
  const email = useSession().data?.user?.email || 'Unknown';

  return (
    <div className={classes.card}>
      <span className={classes.avatar} aria-hidden>
        {email.replace(/@.*/, '').slice(0, 2).toUpperCase()}
      </span>
      <div className={classes.details}>
        <Link to="/account" title="Your account" aria-label={`Your account: ${email}`}>
          {email}
        </Link>
        <Clock />
      </div>
      <LogOutButton />
    </div>
  );
}
