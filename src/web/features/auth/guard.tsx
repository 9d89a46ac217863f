import type { ReactNode } from 'react';
import { Navigate } from 'react-router';
import { useSession } from '#web/lib/use-session.ts';
import { LoadingScreen } from '#web/ui/lone-card.tsx';
import { useResumedWriting } from './use-resumed-writing.ts';
import { useSessionUpkeep } from './use-session-upkeep.ts';

export function Guard({ children }: { children: ReactNode }): ReactNode {
  const session = useSession();
  const signedIn = Boolean(session.data?.user);
  useSessionUpkeep(signedIn);
  useResumedWriting(session.data?.user?.id);

  if (session.isPending) return <LoadingScreen />;
  return signedIn ? children : <Navigate to="/login" replace />;
}
