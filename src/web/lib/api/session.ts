import type { ChosenPassword, LinkDetails } from '#shared/api/accounts.ts';
import type { Portal } from '#shared/api/portal.ts';
import type { SecondFactorNeeded, SessionReply, SetUpRequest } from '#shared/api/session.ts';
import { addressOf, request } from './request.ts';

export interface Credentials {
  email: string;
  password: string;
}

export const sessionApi = {
  session: (): Promise<SessionReply> => request('GET', '/auth/session'),
  signIn: (credentials: Credentials): Promise<Partial<SecondFactorNeeded>> =>
    request('POST', '/auth/sign-in/email', { body: credentials }),
  signInWithCode: (code: string): Promise<void> =>
    request('POST', '/auth/sign-in/second-factor', { body: { code } }),
  singleSignOnAddress: addressOf('/auth/sso/start'),
  linkDetails: (token: string): Promise<LinkDetails> => request('POST', '/auth/link', { body: { token } }),
  choosePassword: (body: ChosenPassword): Promise<void> => request('POST', '/auth/link/password', { body }),
  signOut: (signInId?: string): Promise<void> => request('POST', '/auth/sign-out', { query: { signInId } }),
  refreshSession: (): Promise<void> => request('POST', '/auth/refresh'),
  setUp: (setUp: SetUpRequest): Promise<void> => request('POST', '/set-up', { body: setUp }),
  portal: (): Promise<Portal> => request('GET', '/portal'),
};
