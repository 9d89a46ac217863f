import type {
  Account,
  AccountChanges,
  ChosenPassword,
  Enrolment,
  Invitation,
  IssuedLink,
  LinkDetails,
  NewInvitation,
  OpenSignIn,
  OwnAccount,
  PasswordChange,
  Reauthentication,
  RecoveryCodes,
  SignInPolicy,
} from '#shared/api/accounts.ts';
import type { Portal } from '#shared/api/portal.ts';
import type { Page } from '#shared/api/replies.ts';
import type { SecondFactorNeeded, SessionReply, SetUpRequest } from '#shared/api/session.ts';
import type { ApiToken, CreatedToken, NewToken } from '#shared/api/tokens.ts';
import type { Versioned } from '#shared/api/versions.ts';
import { addressOf, request, unlessGone } from './request.ts';

export interface Credentials {
  email: string;
  password: string;
}

const SECOND_FACTOR = '/account/second-factor';

function userPath(id: string): string {
  return `/users/${encodeURIComponent(id)}`;
}

export const accountsApi = {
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

  ownAccount: (): Promise<OwnAccount> => request('GET', '/account'),
  changePassword: (body: PasswordChange): Promise<void> => request('POST', '/account/password', { body }),
  signIns: (): Promise<Page<OpenSignIn>> => request('GET', '/account/sign-ins'),
  endSignIn: (id: string): Promise<void> =>
    request('DELETE', `/account/sign-ins/${encodeURIComponent(id)}`).catch(unlessGone),
  endOtherSignIns: (): Promise<void> => request('DELETE', '/account/sign-ins'),
  beginEnrolment: (body: Reauthentication): Promise<Enrolment> => request('POST', SECOND_FACTOR, { body }),
  confirmEnrolment: (code: string): Promise<RecoveryCodes> =>
    request('POST', `${SECOND_FACTOR}/confirm`, { body: { code } }),
  renewRecoveryCodes: (body: Reauthentication): Promise<RecoveryCodes> =>
    request('POST', `${SECOND_FACTOR}/recovery-codes`, { body }),
  removeSecondFactor: (body: Reauthentication): Promise<void> =>
    request('POST', `${SECOND_FACTOR}/remove`, { body }),
  tokens: (): Promise<Page<ApiToken>> => request('GET', '/tokens'),
  createToken: (body: NewToken, key: string): Promise<CreatedToken> =>
    request('POST', '/tokens', { body, key }),
  revokeToken: (id: string): Promise<void> =>
    request('DELETE', `/tokens/${encodeURIComponent(id)}`).catch(unlessGone),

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
