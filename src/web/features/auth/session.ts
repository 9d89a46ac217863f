import type { QueryClient } from '@tanstack/react-query';
import type { SessionReply } from '#shared/api/session.ts';
import type { Credentials } from '#web/lib/api/session.ts';
import { api } from '#web/lib/api.ts';
import { sendUnsavedTexts } from '#web/lib/unsaved-texts.ts';
import { noteSignedOut, sessionQuery, signedOut, signInToEnd } from '#web/lib/use-session.ts';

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
  // A reading that is under way began with the old cookie.
  await queryClient.cancelQueries(sessionQuery);
  const { user } = await readSessionAgain(queryClient);
  if (!user) throw new Error('The password was accepted, but the browser kept no session cookie.');
}

export function readSessionAgain(queryClient: QueryClient): Promise<SessionReply> {
  return queryClient.fetchQuery({ ...sessionQuery, staleTime: 0 });
}

/** It never fails: a server that can't be told now is told when the session is next read. */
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

/** The guard answers this by leaving for the login page. */
export function forgetUser(queryClient: QueryClient): void {
  queryClient.setQueryData(sessionQuery.queryKey, (session) => session && signedOut(session));
}

/** Drops all that was read or written. What remains of the session is the product's name. */
export function forgetData(queryClient: QueryClient): void {
  queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== sessionQuery.queryKey[0] });
  queryClient.getMutationCache().clear();
}
