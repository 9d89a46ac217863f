import { type ReactNode, useState } from 'react';
import type { OwnAccount } from '#shared/api/accounts.ts';
import { api } from '#web/lib/api.ts';
import { Dialog } from '#web/ui/dialog.tsx';
import { EnrolmentSteps } from './enrolment-steps.tsx';
import { ReauthenticationForm } from './reauthentication-form.tsx';
import { RecoveryCodeList } from './recovery-code-list.tsx';

const TITLES = {
  enrol: 'Set up a second factor',
  renew: 'New recovery codes',
  remove: 'Turn off the second factor?',
};
export type Task = keyof typeof TITLES;

interface SecondFactorDialogProps {
  task: Task;
  account: OwnAccount;
  onClose: () => void;
}

export function SecondFactorDialog({ task, account, onClose }: SecondFactorDialogProps): ReactNode {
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
