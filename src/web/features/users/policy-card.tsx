import { Stack, Switch } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '#web/lib/api.ts';
import { Card, CardBody } from '#web/ui/card.tsx';
import { InlineError, Loaded } from '#web/ui/states.tsx';
import { policyQuery, useUsersRefresh } from './queries.ts';

export function PolicyCard(): ReactNode {
  const policy = useQuery(policyQuery);
  const save = useMutation({ mutationFn: api.saveSignInPolicy, onSuccess: useUsersRefresh() });

  return (
    <Card title="Signing in">
      <Loaded query={policy} loading="Loading the rule..." failed="Failed to load the sign-in rule.">
        {(saved) => (
          <CardBody>
            <Stack gap="sm">
              <Switch
                label="Require a second factor"
                description="Anyone without one, you included, must set up an authenticator app before they can go on."
                checked={(save.isPending ? save.variables : saved).requireSecondFactor}
                onChange={(event) => save.mutate({ requireSecondFactor: event.currentTarget.checked })}
              />
              {save.error && <InlineError message={save.error.message} />}
            </Stack>
          </CardBody>
        )}
      </Loaded>
    </Card>
  );
}
