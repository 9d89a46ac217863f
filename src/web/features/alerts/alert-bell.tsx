import { ActionIcon } from '@mantine/core';
import { IconBell } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import classes from './alert-bell.module.css';
import { LIVE, useAlertCount } from './alert-queries.ts';

export function AlertBell(): ReactNode {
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
