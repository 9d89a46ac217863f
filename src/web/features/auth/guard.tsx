import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Navigate } from 'react-router';
import { LoadingScreen, LoneCard } from '#web/ui/lone-card.tsx';
import { Failure } from '#web/ui/states.tsx';
import { useArrival } from './arrival.ts';
import { useSessionUpkeep, useWatchedSession } from './session.ts';

/** Shown until the server says who is signed in. The address stays, so its page opens when an outage ends. */
export function SessionCheck({ session }: { session: UseQueryResult }): ReactNode {
  // The query forgets its error while it tries again.
  const [reason, setReason] = useState<string>();
  if (session.error && session.error.message !== reason) setReason(session.error.message);

  if (!reason) return <LoadingScreen />;
  return (
    <LoneCard
      title="The Portal Is Unavailable"
      subtitle="Your sign-in could not be checked. This page keeps trying."
    >
      <Failure message={reason} onRetry={() => session.refetch()} />
    </LoneCard>
  );
}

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
  return session.data.mustEnrol ? enrolment : children;
}
