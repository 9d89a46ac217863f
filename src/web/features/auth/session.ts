import { useWindowEvent } from '@mantine/hooks';
import { type QueryClient, type UseQueryResult, useQuery, useQueryClient } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { SessionReply } from '#shared/api/session.ts';
import type { Credentials } from '#web/lib/api/accounts.ts';
import { hasStatus, onUnauthorised } from '#web/lib/api/request.ts';
import { api } from '#web/lib/api.ts';
import { noteSignedOut, sessionQuery, signedOut, signInToEnd } from '#web/lib/session.ts';
import { sendUnsavedTexts } from '#web/lib/unsaved-texts.ts';

/** The longest that a confidential page stays on show while the server is being told. */
const SIGN_OUT_WAIT_MS = 3000;

export async function signIn(
  queryClient: QueryClient,
  credentials: Credentials,
): Promise<'signed-in' | 'second-factor'> {
  const { secondFactorNeeded } = await api.signIn(credentials);
  if (secondFactorNeeded) return 'second-factor';
  await adoptSession(queryClient);
  return 'signed-in';
}

/** Call once the server has accepted a sign-in. */
export async function adoptSession(queryClient: QueryClient): Promise<void> {
  // A request that is under way was sent with the old cookie.
  await queryClient.cancelQueries(sessionQuery);
  const { user } = await readSessionAgain(queryClient);
  if (!user) throw new Error('The password was accepted, but the browser kept no session cookie.');
}

function readSessionAgain(queryClient: QueryClient): Promise<SessionReply> {
  return queryClient.fetchQuery({ ...sessionQuery, staleTime: 0 });
}

/** Never throws. If the server can't be reached, the sign-out is sent again when the session is next read. */
export async function signOut(queryClient: QueryClient): Promise<void> {
  const signInId = queryClient.getQueryData(sessionQuery.queryKey)?.signInId;
  if (!signInId) return;
  noteSignedOut(signInId);
  const telling = sendUnsavedTexts()
    // That may have taken so long that there is a new sign-in.
    .then(() => (signInToEnd() === signInId ? api.signOut() : undefined))
    .catch(console.warn);
  await Promise.race([telling, new Promise((resolve) => setTimeout(resolve, SIGN_OUT_WAIT_MS))]);
  forgetUser(queryClient);
  void queryClient.refetchQueries(sessionQuery);
}

/** `Guard` then redirects to the login page. */
function forgetUser(queryClient: QueryClient): void {
  queryClient.setQueryData(sessionQuery.queryKey, (session) => session && signedOut(session));
}

/** Empties the caches of queries and mutations, except for the session query. */
export function forgetData(queryClient: QueryClient): void {
  queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== sessionQuery.queryKey[0] });
  queryClient.getMutationCache().clear();
}

const REFRESH_INTERVAL_MS = 3_600_000;
const RETRY_MS = 5000;

/** True until the session has been read, and while a sign-out has not reached the server. */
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
