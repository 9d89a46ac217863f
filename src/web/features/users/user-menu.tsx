import { ActionIcon, Menu, Text } from '@mantine/core';
import { IconDots } from '@tabler/icons-react';
import { type ReactNode, useRef, useState } from 'react';
import type { Account, IssuedLink } from '#shared/api/accounts.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { useSession } from '#web/lib/use-session.ts';
import { ActionForm } from '#web/ui/action-form.tsx';
import { Dialog } from '#web/ui/dialog.tsx';
import { LinkOutcome } from './link-outcome.tsx';
import { useUsersRefresh } from './queries.ts';
import { USER_ACTIONS, type UserAction } from './user-actions.ts';

interface ActionDialogProps {
  account: Account;
  isOwn: boolean;
  action: UserAction;
  onClose: () => void;
}

function ActionDialog({ account, isOwn, action, onClose }: ActionDialogProps): ReactNode {
  const refresh = useUsersRefresh();
  const act = useAction<IssuedLink | null>({
    send: async (_, key) => (await action.run(account.id, key)) ?? null,
    onSuccess: async (issued) => {
      // A link must be seen before the refresh, which may find that this sign-in has ended.
      if (!issued) await finish();
    },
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
  const isOwn = useSession().data?.user?.id === account.id;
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
          {USER_ACTIONS.filter(({ appliesTo, notOwn }) => appliesTo(account) && !(isOwn && notOwn)).map(
            (action) => (
              <Menu.Item key={action.label} onClick={() => choose(action)}>
                {action.label}
              </Menu.Item>
            ),
          )}
        </Menu.Dropdown>
      </Menu>
      {chosen && (
        <ActionDialog account={account} isOwn={isOwn} action={chosen} onClose={() => setChosen(undefined)} />
      )}
    </>
  );
}
