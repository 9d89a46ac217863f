import type {
  Account,
  AccountChanges,
  Invitation,
  IssuedLink,
  NewInvitation,
  SignInPolicy,
} from '#shared/api/accounts.ts';
import type { Page } from '#shared/api/replies.ts';
import { request } from './request.ts';

function userPath(id: string): string {
  return `/users/${encodeURIComponent(id)}`;
}

export const usersApi = {
  users: (): Promise<Page<Account>> => request('GET', '/users'),
  changeUser: (id: string, body: AccountChanges): Promise<void> => request('PATCH', userPath(id), { body }),
  resetPassword: (id: string): Promise<IssuedLink> => request('POST', `${userPath(id)}/password-reset`),
  resetSecondFactor: (id: string): Promise<void> => request('DELETE', `${userPath(id)}/second-factor`),
  endSignInsOf: (id: string): Promise<void> => request('DELETE', `${userPath(id)}/sign-ins`),
  invitations: (): Promise<Page<Invitation>> => request('GET', '/invitations'),
  invite: (body: NewInvitation): Promise<IssuedLink> => request('POST', '/invitations', { body }),
  withdrawInvitation: (id: string): Promise<void> =>
    request('DELETE', `/invitations/${encodeURIComponent(id)}`),
  signInPolicy: (): Promise<SignInPolicy> => request('GET', '/sign-in-policy'),
  saveSignInPolicy: (body: SignInPolicy): Promise<SignInPolicy> =>
    request('PUT', '/sign-in-policy', { body }),
};
