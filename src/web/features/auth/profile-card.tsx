import { Button } from '@mantine/core';
import { useInterval } from '@mantine/hooks';
import { IconLogout } from '@tabler/icons-react';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api } from '#web/lib/api.ts';
import { sendUnsavedTexts } from '#web/lib/unsaved-texts.ts';
import { useSession } from '#web/lib/use-session.ts';
import { showNotice } from '#web/ui/notice.tsx';
import classes from './profile-card.module.css';
import { forgetUser } from './session.ts';

function Clock(): ReactNode {
  const [now, setNow] = useState(() => new Date());
  useInterval(() => setNow(new Date()), 1000, { autoInvoke: true });
  return <time dateTime={now.toISOString()}>{now.toLocaleString('en-GB')}</time>;
}

export function ProfileCard(): ReactNode {
  const queryClient = useQueryClient();
  const email = useSession().data?.user?.email || 'Unknown';
  const logOut = useMutation({
    mutationFn: () => sendUnsavedTexts().then(api.signOut),
    onSuccess: () => forgetUser(queryClient),
    // Only the server can end the session, so the login page would be a false comfort here.
    onError: (error) => showNotice({ message: `You are still logged in. ${error.message}`, failed: true }),
  });

  return (
    <div className={classes.card}>
      <span className={classes.avatar} aria-hidden>
        {email.replace(/@.*/, '').slice(0, 2).toUpperCase()}
      </span>
      <div className={classes.details}>
        <strong title={email}>{email}</strong>
        <Clock />
      </div>
      <Button
        variant="default"
        size="xs"
        flex="none"
        leftSection={<IconLogout size={15} aria-hidden />}
        loading={logOut.isPending}
        onClick={() => logOut.mutate()}
      >
        Log Out
      </Button>
    </div>
  );
}
