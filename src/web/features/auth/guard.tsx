import { type ReactNode, Suspense } from 'react';
import { Navigate } from 'react-router';
import { LoadingScreen } from '#web/ui/lone-card.tsx';
import { useArrival } from './arrival.ts';
import { SessionCheck } from './session-check.tsx';
import { useSessionUpkeep, useWatchedSession } from './use-session-upkeep.ts';

interface GuardProps {
  /** Shown instead, to a user who must first set up a second factor. */
  enrolment: ReactNode;
  children: ReactNode;
}

export function Guard({ enrolment, children }: GuardProps): ReactNode {
  const session = useWatchedSession();
  const signedIn = Boolean(session.data?.user);
  useSessionUpkeep(signedIn);
  const isReady = useArrival(session.data);

  if (!session.data) return <SessionCheck session={session} />;
  if (!signedIn) return <Navigate to="/login" replace />;
  if (!isReady) return <LoadingScreen />;
  return session.data.mustEnrol ? <Suspense fallback={<LoadingScreen />}>{enrolment}</Suspense> : children;
}
