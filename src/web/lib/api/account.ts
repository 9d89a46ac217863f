import type {
  Enrolment,
  OpenSignIn,
  OwnAccount,
  PasswordChange,
  Reauthentication,
  RecoveryCodes,
} from '#shared/api/accounts.ts';
import type { Page } from '#shared/api/replies.ts';
import type { ApiToken, CreatedToken, NewToken } from '#shared/api/tokens.ts';
import { request, unlessGone } from './request.ts';

const SECOND_FACTOR = '/account/second-factor';

export const accountApi = {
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
};
