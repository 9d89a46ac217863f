import { ActionIcon, Button } from '@mantine/core';
import { IconBell, IconUserExclamation } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useSession } from '#web/lib/use-session.ts';
import classes from './alert-bell.module.css';
import { LIVE, useAlertCount } from './alert-queries.ts';

export function AlertBell(): ReactNode {
  const email = useSession().data?.user?.email;
  return (
    <>
      {email && <HandedOver email={email} />}
      <Bell />
    </>
  );
}

/** Tells an assignee on every screen, since a portal may have no mail server. */
function HandedOver({ email }: { email: string }): ReactNode {
  const { data: count } = useAlertCount({ assignee: email, handedOver: true });
  if (!count) return null;
  const words = `${count === 1 ? 'alert' : 'alerts'} assigned to you`;
  return (
    <Button
      component={Link}
      to="/alerts?status=all&assignee=me"
      variant="default"
      h={36}
      px={10}
      flex="none"
      aria-label={`${count} ${words}`}
    >
      <IconUserExclamation size={18} aria-hidden />
      &nbsp;{count}
      <span className={classes.words}>&nbsp;{words}</span>
    </Button>
  );
}

function Bell(): ReactNode {
  const { data: count } = useAlertCount(LIVE);
  const shown = count !== undefined && count > 99 ? '99+' : count;
  return (
    <ActionIcon
      component={Link}
      to="/alerts"
      variant="default"
      size={36}
      className={classes.bell}
      aria-label={count === undefined ? 'Alerts' : `Alerts: ${shown} open`}
    >
      <IconBell size={18} aria-hidden />
      {Boolean(count) && <span className={classes.count}>{shown}</span>}
    </ActionIcon>
  );
}
