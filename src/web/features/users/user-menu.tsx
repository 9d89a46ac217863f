import { ActionIcon, Menu, Text } from '@mantine/core';
import { IconDots } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useRef, useState } from 'react';
import type { Account } from '#shared/api/accounts.ts';
import { useSession } from '#web/lib/use-session.ts';
import { ActionForm } from '#web/ui/action-form.tsx';
import { Dialog } from '#web/ui/dialog.tsx';
import { LinkOutcome } from './link-outcome.tsx';
import { useUsersRefresh } from './queries.ts';
import { USER_ACTIONS, type UserAction } from './user-actions.ts';

interface ActionDialogProps {
  account: Account;
  action: UserAction;
  onClose: () => void;
}

function ActionDialog({ account, action, onClose }: ActionDialogProps): ReactNode {
  const refresh = useUsersRefresh();
  const isOwn = useSession().data?.user?.id === account.id;
  const act = useMutation({
    mutationFn: async () => (await action.run(account.id)) ?? null,
    onSuccess: async (issued) => {
      // A link must be seen before the refresh, which may find that this sign-in has ended.
      if (!issued) await finish();
    },
    gcTime: 0,
  });

  function finish(): Promise<void> {
    onClose();
    return refresh();
  }

  return (
    <Dialog title={`${action.label}: ${account.email}`} ignoresEscape={act.isSuccess} onClose={onClose}>
      {act.data ? (
        <LinkOutcome email={account.email} issued={act.data} onDone={finish} />
      ) : (
        <ActionForm action={action.label} mutation={act} destroys={action.destroys} onCancel={onClose}>
          <Text size="sm">
            {action.consequence} {isOwn && <strong>This is your own account.</strong>}
          </Text>
        </ActionForm>
      )}
    </Dialog>
  );
}

export function UserMenu({ account }: { account: Account }): ReactNode {
  const opener = useRef<HTMLButtonElement>(null);
  const [chosen, setChosen] = useState<UserAction>();

  function choose(action: UserAction): void {
    // The dialog hands the focus back to where it found it, and the menu's item will be gone by then.
    opener.current?.focus();
    setChosen(action);
  }

  return (
    <>
      <Menu
        position="bottom-end"
        shadow="md"
        portalProps={{ target: '#content' }}
        // The menu would return the focus on a timer, by when a dialog may have it.
        returnFocus={false}
        onClose={() => opener.current?.focus()}
        withInitialFocusPlaceholder={false}
      >
        <Menu.Target>
          <ActionIcon ref={opener} variant="default" aria-label={`Manage ${account.email}`}>
            <IconDots size={16} aria-hidden />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          {USER_ACTIONS.filter(({ appliesTo }) => appliesTo(account)).map((action) => (
            <Menu.Item key={action.label} onClick={() => choose(action)}>
              {action.label}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      {chosen && <ActionDialog account={account} action={chosen} onClose={() => setChosen(undefined)} />}
    </>
  );
}
