import { useWindowEvent } from '@mantine/hooks';
import { type UseQueryResult, useQuery, useQueryClient } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { SessionReply } from '#shared/api/session.ts';
import { hasStatus, onUnauthorised } from '#web/lib/api/request.ts';
import { api } from '#web/lib/api.ts';
import { sessionQuery, signInToEnd } from '#web/lib/use-session.ts';
import { forgetUser, readSessionAgain, signOut } from './session.ts';

const REFRESH_INTERVAL_MS = 3_600_000;
const RETRY_MS = 5000;

/** The server has yet to say who is signed in, or to hear of a sign-out. */
function isUnsettled(session: SessionReply | undefined): boolean {
  return !session || signInToEnd() !== null;
}

/** The session, kept in step with the server and with the browser's other tabs, which share its cookie. */
export function useWatchedSession(): UseQueryResult<SessionReply> {
  const queryClient = useQueryClient();
  const session = useQuery({
    ...sessionQuery,
    refetchInterval: ({ state }) => isUnsettled(state.data) && RETRY_MS,
    refetchIntervalInBackground: true,
  });
  useWindowEvent('online', () => {
    if (isUnsettled(queryClient.getQueryData(sessionQuery.queryKey))) void session.refetch();
  });

  const signInId = session.data && (session.data.signInId ?? '');
  useEffect(() => {
    if (signInId === undefined) return;
    const tabs = new BroadcastChannel('sign-in');
    tabs.postMessage(signInId);
    tabs.onmessage = ({ data: theirs }) => {
      if (theirs === signInId) return;
      if (signInToEnd() === signInId) forgetUser(queryClient);
      void queryClient.refetchQueries(sessionQuery);
    };
    return () => tabs.close();
  }, [signInId, queryClient]);

  return session;
}

/** Refreshes the session hourly, and ends it when that fails or the server no longer knows it. */
export function useSessionUpkeep(signedIn: boolean): void {
  const queryClient = useQueryClient();

  useEffect(() => {
    if (!signedIn) return;

    async function refresh(): Promise<void> {
      try {
        await api.refreshSession();
      } catch (error) {
        console.warn('The session could not be refreshed, so it has been ended.', error);
        if (!hasStatus(error, 401)) await signOut(queryClient);
      }
    }

    const timer = setInterval(refresh, REFRESH_INTERVAL_MS);
    // Either nobody is signed in any more, or somebody else is.
    const stopListening = onUnauthorised(() =>
      readSessionAgain(queryClient).catch(() => forgetUser(queryClient)),
    );
    return () => {
      clearInterval(timer);
      stopListening();
    };
  }, [signedIn, queryClient]);
}
