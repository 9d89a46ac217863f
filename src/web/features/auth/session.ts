import type { QueryClient } from '@tanstack/react-query';
import type { Credentials } from '#web/lib/api/session.ts';
import { api } from '#web/lib/api.ts';
import { sessionQuery } from '#web/lib/use-session.ts';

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
  const session = await api.session();
  if (!session.user) throw new Error('The password was accepted, but the browser kept no session cookie.');
  queryClient.setQueryData(sessionQuery.queryKey, session);
}

/** The guard answers this by leaving for the login page. */
export function forgetUser(queryClient: QueryClient): void {
  queryClient.setQueryData(sessionQuery.queryKey, (session) => session && { ...session, user: null });
}

/** Drops all that was read or written. What remains of the session is the product's name. */
export function forgetData(queryClient: QueryClient): void {
  queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== sessionQuery.queryKey[0] });
  queryClient.getMutationCache().clear();
}
