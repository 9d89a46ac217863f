import { expect, test } from 'vitest';
import { ApiError } from '#web/lib/api/request.ts';
import { describeSignInError } from './sign-in-errors.ts';

test.each([
  [400, 'INVALID_EMAIL', 'Invalid email address format'],
  [403, 'BANNED_USER', 'This account has been disabled'],
  [401, 'USER_NOT_FOUND', 'No account found with this email'],
  [401, 'INVALID_EMAIL_OR_PASSWORD', 'Incorrect password'],
])('%i %s is logged, and shown as any other bad credential', (status, code, logged) => {
  expect(describeSignInError(new ApiError(status, code, ''))).toEqual({
    logged,
    shown: 'Invalid credentials or user does not exist.',
  });
});

test.each([
  [429, 'Too many unsuccessful login attempts. Please try again later'],
  [0, 'Network error. Please check your connection'],
  [502, 'An error occurred during authentication'],
])('status %i is not blamed on the credentials', (status, message) => {
  expect(describeSignInError(new ApiError(status, 'unknown', ''))).toEqual({
    logged: message,
    shown: message,
  });
});
