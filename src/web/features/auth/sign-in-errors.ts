import { ApiError } from '#web/lib/api/request.ts';

const MESSAGES = {
  'invalid-email': 'Invalid email address format',
  'user-disabled': 'This account has been disabled',
  'user-not-found': 'No account found with this email',
  'wrong-password': 'Incorrect password',
  'too-many-requests': 'Too many unsuccessful login attempts. Please try again later',
  'network-request-failed': 'Network error. Please check your connection',
  other: 'An error occurred during authentication',
};
type Reason = keyof typeof MESSAGES;

const BAD_CREDENTIAL_MESSAGE = 'Invalid credentials or user does not exist.';

const BAD_CREDENTIALS = new Map<string, Reason>([
  ['INVALID_EMAIL', 'invalid-email'],
  ['BANNED_USER', 'user-disabled'],
  ['USER_NOT_FOUND', 'user-not-found'],
  ['INVALID_PASSWORD', 'wrong-password'],
  ['INVALID_EMAIL_OR_PASSWORD', 'wrong-password'],
]);

function otherReason(error: unknown): Reason {
  if (!(error instanceof ApiError)) return 'other';
  if (error.status === 429) return 'too-many-requests';
  return error.status === 0 ? 'network-request-failed' : 'other';
}

/** Every bad credential reads the same on the page, so that accounts can't be discovered there. */
export function describeSignInError(error: unknown): { logged: string; shown: string } {
  const badCredential = error instanceof ApiError ? BAD_CREDENTIALS.get(error.code) : undefined;
  const logged = MESSAGES[badCredential ?? otherReason(error)];
  return { logged, shown: badCredential ? BAD_CREDENTIAL_MESSAGE : logged };
}

/** What the login page's address says went wrong on the way to it. */
export function describeEarlierFailure(parameters: URLSearchParams): string | undefined {
  if (parameters.get('sso') === 'failed')
    return 'Single sign-on did not let you in. Try again, or ask an admin.';
  return parameters.get('step') === 'expired'
    ? 'That sign-in took too long. Please log in again.'
    : undefined;
}
