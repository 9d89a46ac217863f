import type {
  Account,
  AccountChanges,
  Invitation,
  IssuedLink,
  NewInvitation,
  SignInPolicy,
} from '#shared/api/accounts.ts';
import type { Page } from '#shared/api/replies.ts';
import type { Versioned } from '#shared/api/versions.ts';
import { request } from './request.ts';

function userPath(id: string): string {
  return `/users/${encodeURIComponent(id)}`;
}

export const usersApi = {
  users: (): Promise<Page<Account>> => request('GET', '/users'),
  changeUser: (id: string, body: AccountChanges): Promise<void> => request('PATCH', userPath(id), { body }),
  resetPassword: (id: string, key: string): Promise<IssuedLink> =>
    request('POST', `${userPath(id)}/password-reset`, { key }),
  resetSecondFactor: (id: string): Promise<void> => request('DELETE', `${userPath(id)}/second-factor`),
  endSignInsOf: (id: string): Promise<void> => request('DELETE', `${userPath(id)}/sign-ins`),
  unlinkSingleSignOn: (id: string): Promise<void> => request('DELETE', `${userPath(id)}/single-sign-on`),
  invitations: (): Promise<Page<Invitation>> => request('GET', '/invitations'),
  invite: (body: NewInvitation, key: string): Promise<IssuedLink> =>
    request('POST', '/invitations', { body, key }),
  withdrawInvitation: (id: string): Promise<void> =>
    request('DELETE', `/invitations/${encodeURIComponent(id)}`),
  signInPolicy: (): Promise<Versioned<SignInPolicy>> => request('GET', '/sign-in-policy'),
  saveSignInPolicy: (body: Versioned<SignInPolicy>): Promise<Versioned<SignInPolicy>> =>
    request('PUT', '/sign-in-policy', { body }),
};
