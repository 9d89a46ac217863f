import { ActionIcon } from '@mantine/core';
import { IconBell, IconUserExclamation } from '@tabler/icons-react';
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Query } from '#web/lib/api/request.ts';
import { api } from '#web/lib/api.ts';
import { useSession } from '#web/lib/session.ts';
import { LinkButton } from '#web/ui/buttons.tsx';
import classes from './alert-bell.module.css';

export const POLL_MS = 30_000;

/** The filter for the incidents that the bell counts. */
export const LIVE = { status: 'open', quiet: false } as const;

export function useIncidentCount(filter: Query): UseQueryResult<number> {
  return useQuery({
    queryKey: ['alerts', 'count', filter],
    queryFn: async () => (await api.incidents({ ...filter, limit: 0 })).total,
    refetchInterval: POLL_MS,
  });
}

export function AlertBell(): ReactNode {
  const email = useSession().data?.user?.email;
  return (
    <>
      {email && <HandedOver email={email} />}
      <Bell />
    </>
  );
}

/** Shows newly assigned incidents in the header, because the portal may not be able to send email. */
function HandedOver({ email }: { email: string }): ReactNode {
  const { data: count } = useIncidentCount({ status: 'all', assignee: email, handedOver: true });
  if (!count) return null;
  const words = `${count === 1 ? 'incident' : 'incidents'} assigned to you`;
  return (
    <LinkButton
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
    </LinkButton>
  );
}

function Bell(): ReactNode {
  const { data: count } = useIncidentCount(LIVE);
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
