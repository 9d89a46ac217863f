import { useQueryClient } from '@tanstack/react-query';
import { useEffect } from 'react';
import { hasStatus, onUnauthorised } from '#web/lib/api/request.ts';
import { api } from '#web/lib/api.ts';
import { forgetData, forgetUser } from './session.ts';

const REFRESH_INTERVAL_MS = 3_600_000;

/** Refreshes the session hourly, and ends it when that fails or the server no longer knows it. */
export function useSessionUpkeep(signedIn: boolean): void {
  const queryClient = useQueryClient();

  useEffect(() => {
    if (!signedIn) {
      forgetData(queryClient);
      return;
    }

    async function refresh(): Promise<void> {
      try {
        await api.refreshSession();
      } catch (error) {
        console.warn('The session could not be refreshed, so it has been ended.', error);
        if (!hasStatus(error, 401)) await api.signOut().catch(console.warn);
        forgetUser(queryClient);
      }
    }

    const timer = setInterval(refresh, REFRESH_INTERVAL_MS);
    const stopListening = onUnauthorised(() => forgetUser(queryClient));
    return () => {
      clearInterval(timer);
      stopListening();
    };
  }, [signedIn, queryClient]);
}
