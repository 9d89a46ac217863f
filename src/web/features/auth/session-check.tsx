import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { LoadingScreen, LoneCard } from '#web/ui/lone-card.tsx';
import { Failure } from '#web/ui/states.tsx';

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
