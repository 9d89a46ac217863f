import { useInterval } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { useSession } from '#web/lib/use-session.ts';
import { LogOutButton } from './log-out-button.tsx';
import classes from './profile-card.module.css';

function Clock(): ReactNode {
  const [now, setNow] = useState(() => new Date());
  useInterval(() => setNow(new Date()), 1000, { autoInvoke: true });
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
