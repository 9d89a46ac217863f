import { List, Stack, Switch, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { SignInPolicy } from '#shared/api/accounts.ts';
import type { ApiToken } from '#shared/api/tokens.ts';
import type { Versioned } from '#shared/api/versions.ts';
import { api } from '#web/lib/api.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { ConfirmDialog, FormError } from '#web/ui/form.tsx';
import { LoadedCard } from '#web/ui/states.tsx';
import { policyQuery, useUsersRefresh } from './queries.ts';

const TOKENS_NAMED = 10;

/** Those that work now, and whose owners have no second factor. */
async function tokensThatWouldStop(): Promise<ApiToken[]> {
  const [users, tokens] = await Promise.all([api.users(), api.tokens()]);
  const unenrolled = new Set(
    users.items.filter((user) => user.secondFactor === 'none').map(({ email }) => email),
  );
  return tokens.items.filter(
    ({ state, owner }) => (state === 'active' || state === 'limited') && unenrolled.has(owner),
  );
}

function StoppingTokens({ tokens }: { tokens: ApiToken[] }): ReactNode {
  return (
    <Stack gap="xs">
      <Text size="sm">
        {tokens.length === 1
          ? '1 API token stops working until its owner has set one up:'
          : `${tokens.length} API tokens stop working until their owners have set one up:`}
      </Text>
      <List size="sm" style={{ overflowWrap: 'anywhere' }}>
        {tokens.slice(0, TOKENS_NAMED).map(({ id, name, owner }) => (
          <List.Item key={id}>
            {name}, of {owner}
          </List.Item>
        ))}
        {tokens.length > TOKENS_NAMED && <List.Item>and {tokens.length - TOKENS_NAMED} more</List.Item>}
      </List>
    </Stack>
  );
}

function PolicySwitch({ saved }: { saved: Versioned<SignInPolicy> }): ReactNode {
  const refresh = useUsersRefresh();
  const save = async (requireSecondFactor: boolean): Promise<void> => {
    await api.saveSignInPolicy({ requireSecondFactor, version: saved.version });
    await refresh();
  };
  /** Returns the tokens that the change would stop, and saves at once only if there are none. */
  const flip = useAction({
    send: async (isRequired: boolean) => {
      const tokens = isRequired ? await tokensThatWouldStop() : [];
      if (tokens.length === 0) await save(isRequired);
      return tokens;
    },
  });
  const insist = useAction({ send: () => save(true), onSuccess: flip.reset });
  const stopping = flip.data ?? [];

  return (
    <Stack gap="sm">
      <Switch
        label="Require a second factor"
        description="Anyone without one, you included, must set up an authenticator app before they can go on. Until then their API tokens are refused."
        checked={flip.isPending ? flip.variables : saved.requireSecondFactor}
        onChange={(event) => flip.mutate(event.currentTarget.checked)}
      />
      <FormError form={flip} />
      <ConfirmDialog
        opened={stopping.length > 0}
        title="Require a second factor?"
        action="Require it"
        mutation={insist}
        onClose={flip.reset}
      >
        <StoppingTokens tokens={stopping} />
      </ConfirmDialog>
    </Stack>
  );
}

export function PolicyCard(): ReactNode {
  const policy = useQuery(policyQuery);
  return (
    <LoadedCard title="Signing in" query={policy} what="the rule" failed="Failed to load the sign-in rule.">
      {(saved) => <PolicySwitch saved={saved} />}
    </LoadedCard>
  );
}
