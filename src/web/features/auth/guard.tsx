import { type ReactNode, Suspense } from 'react';
import { Navigate } from 'react-router';
import { useSession } from '#web/lib/use-session.ts';
import { LoadingScreen } from '#web/ui/lone-card.tsx';
import { useResumedWriting } from './use-resumed-writing.ts';
import { useSessionUpkeep } from './use-session-upkeep.ts';

interface GuardProps {
  /** Shown instead, to a user who must first set up a second factor. */
  enrolment: ReactNode;
  children: ReactNode;
}

export function Guard({ enrolment, children }: GuardProps): ReactNode {
  const session = useSession();
  const signedIn = Boolean(session.data?.user);
  useSessionUpkeep(signedIn);
  useResumedWriting(session.data?.user?.id);

  if (session.isPending) return <LoadingScreen />;
  if (!signedIn) return <Navigate to="/login" replace />;
  return session.data?.mustEnrol ? <Suspense fallback={<LoadingScreen />}>{enrolment}</Suspense> : children;
}
