import type { Portal } from '#shared/api/portal.ts';
import type { SessionReply, SetUpRequest } from '#shared/api/session.ts';
import { request } from './request.ts';

export interface Credentials {
  email: string;
  password: string;
}

export const sessionApi = {
  session: (): Promise<SessionReply> => request('GET', '/auth/session'),
  signIn: (credentials: Credentials): Promise<void> =>
    request('POST', '/auth/sign-in/email', { body: credentials }),
  signOut: (): Promise<void> => request('POST', '/auth/sign-out'),
  refreshSession: (): Promise<void> => request('POST', '/auth/refresh'),
  setUp: (setUp: SetUpRequest): Promise<void> => request('POST', '/set-up', { body: setUp }),
  portal: (): Promise<Portal> => request('GET', '/portal'),
};
