import { Button, Group, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { OwnAccount } from '#shared/api/accounts.ts';
import { Badge } from '#web/ui/badge.tsx';
import { Card, CardBody } from '#web/ui/card.tsx';
import { useAccountRefresh } from './queries.ts';
import { SecondFactorDialog, type Task } from './second-factor-dialog.tsx';

const BADGES: Record<OwnAccount['secondFactor'], ReactNode> = {
  none: <Badge>Off</Badge>,
  enrolled: <Badge tone="success">On</Badge>,
  unreadable: <Badge tone="warning">Needs setting up again</Badge>,
};

function describe({ secondFactor, recoveryCodesLeft }: OwnAccount): string {
  if (secondFactor === 'none') return 'With a code from an app, a stolen password is not enough to sign in.';
  const state =
    secondFactor === 'enrolled'
      ? 'Signing in asks for a code from your app.'
      : "The server's secret has changed, so your app's codes no longer work. Use a recovery code to replace it.";
  return `${state} Recovery codes left: ${recoveryCodesLeft}.`;
}

export function SecondFactorCard({ account }: { account: OwnAccount }): ReactNode {
  const refresh = useAccountRefresh();
  const [task, setTask] = useState<Task>();
  const isOn = account.secondFactor !== 'none';
  const offer = (offered: Task, label: string): ReactNode => (
    <Button variant="default" size="xs" onClick={() => setTask(offered)}>
      {label}
    </Button>
  );

  function close(): void {
    setTask(undefined);
    void refresh();
  }

  return (
    <Card title="Second factor" actions={BADGES[account.secondFactor]}>
      <CardBody>
        <Text size="sm">{describe(account)}</Text>
        <Group gap="xs" mt="sm">
          {offer('enrol', isOn ? 'Replace the app' : 'Set up')}
          {isOn && offer('renew', 'New recovery codes')}
          {isOn && !account.secondFactorRequired && offer('remove', 'Turn off')}
        </Group>
        {task && <SecondFactorDialog task={task} account={account} onClose={close} />}
      </CardBody>
    </Card>
  );
}
