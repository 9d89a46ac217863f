import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Loaded } from '#web/ui/states.tsx';
import { EnrolmentSteps } from './enrolment-steps.tsx';
import { ownAccountQuery } from './queries.ts';
import { RecoveryCodeList } from './recovery-code-list.tsx';

export function RequiredEnrolment({ onDone }: { onDone: () => void }): ReactNode {
  const account = useQuery(ownAccountQuery);
  const [codes, setCodes] = useState<string[]>();

  if (codes) return <RecoveryCodeList codes={codes} onDone={onDone} />;
  return (
    <Loaded query={account} loading="Loading your account..." failed="Failed to load your account.">
      {(own) => <EnrolmentSteps account={own} onEnrolled={setCodes} />}
    </Loaded>
  );
}
