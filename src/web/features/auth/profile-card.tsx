import { IconChecklist, IconChevronDown, IconLogout, IconMail, IconUserCog } from '@tabler/icons-react';
import { useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useId, useRef, useState } from 'react';
import { NavLink } from 'react-router';
import { useNow } from '#web/lib/format.ts';
import { TYPING_LOST, wouldLoseTyping } from '#web/lib/forms/unsaved.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { useMayWrite, useSession } from '#web/lib/session.ts';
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

const OWN_PAGES = [
  { label: 'My Work', to: '/my-work', icon: IconChecklist, writersOnly: true },
  { label: 'Notifications', to: '/notifications', icon: IconMail },
  { label: 'Account', to: '/account', icon: IconUserCog },
];

/** The browser's own popover, since a menu's code would be part of every first visit. */
function OwnPages({ id }: { id: string }): ReactNode {
  const mayWrite = useMayWrite();
  const popover = useRef<HTMLElement>(null);
  return (
    <nav id={id} ref={popover} popover="auto" className={classes.pages} aria-label="Your pages">
      {OWN_PAGES.filter(({ writersOnly }) => mayWrite || !writersOnly).map((page) => (
        <NavLink key={page.to} to={page.to} onClick={() => popover.current?.hidePopover()}>
          <page.icon size={18} stroke={1.75} aria-hidden />
          {page.label}
        </NavLink>
      ))}
    </nav>
  );
}

export function ProfileCard(): ReactNode {
  const pagesId = useId();
  const email = useSession().data?.user?.email || 'Unknown';

  return (
    <div className={classes.card}>
      <span className={classes.avatar} aria-hidden>
        {email.replace(/@.*/, '').slice(0, 2).toUpperCase()}
      </span>
      <div className={classes.details}>
        <button type="button" popoverTarget={pagesId} aria-label={`Your pages: ${email}`}>
          <span>{email}</span>
          <IconChevronDown size={14} aria-hidden />
        </button>
        <Clock />
      </div>
      <OwnPages id={pagesId} />
      <LogOutButton />
    </div>
  );
}
