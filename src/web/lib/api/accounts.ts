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
import type { AuditEntry, AuditFilter } from '#shared/api/audit.ts';
import type { FirestoreImport } from '#shared/api/moving-in.ts';
import type { Portal } from '#shared/api/portal.ts';
import type { Page } from '#shared/api/replies.ts';
import type { SecondFactorNeeded, SessionReply, SetUpRequest } from '#shared/api/session.ts';
import type { GeneralSettings } from '#shared/api/settings.ts';
import type { ApiToken, CreatedToken, NewToken } from '#shared/api/tokens.ts';
import type { Versioned } from '#shared/api/versions.ts';
import { addressOf, at, get, post, type Range, request, unlessGone } from './request.ts';

export interface Credentials {
  email: string;
  password: string;
}

const SECOND_FACTOR = '/account/second-factor';

export const accountsApi = {
  session: (): Promise<SessionReply> => get('/auth/session'),
  signIn: (credentials: Credentials): Promise<Partial<SecondFactorNeeded>> =>
    post('/auth/sign-in/email', credentials),
  signInWithCode: (code: string): Promise<void> => post('/auth/sign-in/second-factor', { code }),
  singleSignOnAddress: addressOf('/auth/sso/start'),
  linkDetails: (token: string): Promise<LinkDetails> => post('/auth/link', { token }),
  choosePassword: (body: ChosenPassword): Promise<void> => post('/auth/link/password', body),
  signOut: (signInId?: string): Promise<void> => request('POST', '/auth/sign-out', { query: { signInId } }),
  refreshSession: (): Promise<void> => post('/auth/refresh'),
  setUp: (setUp: SetUpRequest): Promise<void> => post('/set-up', setUp),
  portal: (): Promise<Portal> => get('/portal'),

  ownAccount: (): Promise<OwnAccount> => get('/account'),
  changePassword: (body: PasswordChange): Promise<void> => post('/account/password', body),
  signIns: (): Promise<Page<OpenSignIn>> => get('/account/sign-ins'),
  endSignIn: (id: string): Promise<void> => request('DELETE', at`/account/sign-ins/${id}`).catch(unlessGone),
  endOtherSignIns: (): Promise<void> => request('DELETE', '/account/sign-ins'),
  beginEnrolment: (body: Reauthentication): Promise<Enrolment> => post(SECOND_FACTOR, body),
  confirmEnrolment: (code: string): Promise<RecoveryCodes> => post(`${SECOND_FACTOR}/confirm`, { code }),
  renewRecoveryCodes: (body: Reauthentication): Promise<RecoveryCodes> =>
    post(`${SECOND_FACTOR}/recovery-codes`, body),
  removeSecondFactor: (body: Reauthentication): Promise<void> => post(`${SECOND_FACTOR}/remove`, body),
  tokens: (): Promise<Page<ApiToken>> => get('/tokens'),
  createToken: (body: NewToken, key: string): Promise<CreatedToken> => post('/tokens', body, { key }),
  revokeToken: (id: string): Promise<void> => request('DELETE', at`/tokens/${id}`).catch(unlessGone),

  users: (): Promise<Page<Account>> => get('/users'),
  changeUser: (id: string, body: AccountChanges): Promise<void> =>
    request('PATCH', at`/users/${id}`, { body }),
  resetPassword: (id: string, key: string): Promise<IssuedLink> =>
    request('POST', at`/users/${id}/password-reset`, { key }),
  resetSecondFactor: (id: string): Promise<void> => request('DELETE', at`/users/${id}/second-factor`),
  endSignInsOf: (id: string): Promise<void> => request('DELETE', at`/users/${id}/sign-ins`),
  unlinkSingleSignOn: (id: string): Promise<void> => request('DELETE', at`/users/${id}/single-sign-on`),
  invitations: (): Promise<Page<Invitation>> => get('/invitations'),
  invite: (body: NewInvitation, key: string): Promise<IssuedLink> => post('/invitations', body, { key }),
  withdrawInvitation: (id: string): Promise<void> => request('DELETE', at`/invitations/${id}`),
  signInPolicy: (): Promise<Versioned<SignInPolicy>> => get('/sign-in-policy'),
  saveSignInPolicy: (body: Versioned<SignInPolicy>): Promise<Versioned<SignInPolicy>> =>
    request('PUT', '/sign-in-policy', { body }),

  settings: (): Promise<Versioned<GeneralSettings>> => get('/settings'),
  changeSettings: (changes: Versioned<Partial<GeneralSettings>>): Promise<Versioned<GeneralSettings>> =>
    request('PATCH', '/settings', { body: changes }),

  audit: (query: AuditFilter & Range): Promise<Page<AuditEntry>> => get('/audit', query),
  auditExportAddress: (filter: AuditFilter): string => addressOf('/audit/export', filter),

  importFirestore: (body: Blob, query: { collection?: string; dryRun?: 1 }): Promise<FirestoreImport> =>
    post('/import/firestore', body, { query }),
};
