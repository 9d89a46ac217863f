import { Group, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { OwnAccount } from '#shared/api/accounts.ts';
import { api, useReread } from '#web/lib/api.ts';
import { Badge } from '#web/ui/badges.tsx';
import { SmallButton } from '#web/ui/buttons.tsx';
import { Card, CardBody } from '#web/ui/card.tsx';
import { Dialog } from '#web/ui/dialog.tsx';
import { EnrolmentSteps, ReauthenticationForm, RecoveryCodeList } from './enrolment.tsx';

const TITLES = {
  enrol: 'Set up a second factor',
  renew: 'New recovery codes',
  remove: 'Turn off the second factor?',
};
type Task = keyof typeof TITLES;

interface SecondFactorDialogProps {
  task: Task;
  account: OwnAccount;
  onClose: () => void;
}

function SecondFactorDialog({ task, account, onClose }: SecondFactorDialogProps): ReactNode {
  const [codes, setCodes] = useState<string[]>();
  const form = { account, onCancel: onClose };

  if (codes) {
    return (
      <Dialog title="Recovery codes" ignoresEscape onClose={onClose}>
        <RecoveryCodeList codes={codes} onDone={onClose} />
      </Dialog>
    );
  }
  return (
    <Dialog title={TITLES[task]} onClose={onClose}>
      {task === 'enrol' && <EnrolmentSteps {...form} onEnrolled={setCodes} />}
      {task === 'renew' && (
        <ReauthenticationForm
          {...form}
          action="Create codes"
          send={api.renewRecoveryCodes}
          onAccepted={({ recoveryCodes }) => setCodes(recoveryCodes)}
        >
          Your present recovery codes will stop working.
        </ReauthenticationForm>
      )}
      {task === 'remove' && (
        <ReauthenticationForm {...form} action="Turn off" send={api.removeSecondFactor} onAccepted={onClose}>
          Signing in will no longer ask for a code.
        </ReauthenticationForm>
      )}
    </Dialog>
  );
}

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
  const refresh = useReread('account');
  const [task, setTask] = useState<Task>();
  const isOn = account.secondFactor !== 'none';
  const offer = (offered: Task, label: string): ReactNode => (
    <SmallButton onClick={() => setTask(offered)}>{label}</SmallButton>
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
