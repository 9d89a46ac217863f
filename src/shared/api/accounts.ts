import { z } from 'zod';
import { emailAddress, profile, role } from './session.ts';

// Admin → Users

/** `GET /api/users` answers `{items, total}` of these, by email. */
export const account = profile.extend({
  disabled: z.boolean(),
  /** `unreadable`: enrolled under another server secret, so only a recovery code or a reset gets past it. */
  secondFactor: z.enum(['none', 'enrolled', 'unreadable']),
  hasPassword: z.boolean(),
  /** Bound to a person at an identity provider. */
  isLinked: z.boolean(),
  /** How many sign-ins are open now. */
  signIns: z.number(),
  lastSignInAt: z.string().nullable(),
  createdAt: z.string(),
});
export type Account = z.infer<typeof account>;

/**
 * `PATCH /api/users/{id}` answers 204, or 409 if no admin would be left.
 * `DELETE` on `/api/users/{id}/second-factor`, `/sign-ins` and `/single-sign-on` answers 204.
 */
export const accountChanges = z.object({ role: role.optional(), disabled: z.boolean().optional() });
export type AccountChanges = z.infer<typeof accountChanges>;

/** `POST /api/invitations` answers 201 with an `issuedLink`. It replaces an earlier invitation to that address. */
export const newInvitation = z.object({ email: emailAddress.max(254), role });
export type NewInvitation = z.infer<typeof newInvitation>;

/** `GET /api/invitations` answers `{items, total}` of the open ones; `DELETE /api/invitations/{id}` 204. */
export const invitation = newInvitation.extend({
  id: z.string(),
  /** The admin's email address. */
  invitedBy: z.string().nullable(),
  expiresAt: z.string(),
});
export type Invitation = z.infer<typeof invitation>;

/**
 * The answer to an invitation, and (201) to `POST /api/users/{id}/password-reset`.
 * The link is `/invitation#TOKEN` or `/reset-password#TOKEN` on the portal's address.
 * A repeat with the same `Idempotency-Key` answers 200 with the same link, or 409 once that is used or void.
 */
export const issuedLink = z.object({
  /** Null when it was mailed. */
  link: z.string().nullable(),
  /** Why mail, though set up, did not take it. */
  mailError: z.string().nullable(),
  expiresAt: z.string(),
});
export type IssuedLink = z.infer<typeof issuedLink>;

/** `GET` and `PUT /api/sign-in-policy`, for admins; both answer with it and its `version`. */
export const signInPolicy = z.object({ requireSecondFactor: z.boolean() });
export type SignInPolicy = z.infer<typeof signInPolicy>;

// One-time links, open to visitors

/** `POST /api/auth/link` answers `linkDetails`, or 403 if the link is used or has expired. */
export const linkToken = z.object({ token: z.string() });
export const linkDetails = z.object({ purpose: z.enum(['invitation', 'password-reset']), email: z.string() });
export type LinkDetails = z.infer<typeof linkDetails>;

/** `POST /api/auth/link/password` answers 204 for either purpose. It signs nobody in: the usual sign-in follows. */
export const chosenPassword = linkToken.extend({ password: z.string() });
export type ChosenPassword = z.infer<typeof chosenPassword>;

// One's own account. A wrong password or code is 403, and 429 after too many; a refused new password is 400.

/** `GET /api/account` */
export const ownAccount = z.object({
  /** False for someone who only uses single sign-on: leave `password` out below, within ten minutes of signing in. */
  hasPassword: z.boolean(),
  secondFactor: account.shape.secondFactor,
  secondFactorRequired: z.boolean(),
  recoveryCodesLeft: z.number(),
});
export type OwnAccount = z.infer<typeof ownAccount>;

/** `POST /api/account/password` answers 204. */
export const passwordChange = z.object({
  currentPassword: z.string(),
  newPassword: z.string(),
  endOtherSignIns: z.boolean(),
});
export type PasswordChange = z.infer<typeof passwordChange>;

/**
 * `GET /api/account/sign-ins` answers `{items, total}` of these, newest first.
 * `DELETE /api/account/sign-ins/{id}` ends one and `DELETE /api/account/sign-ins` all the others; both answer 204.
 */
export const openSignIn = z.object({
  id: z.string(),
  current: z.boolean(),
  address: z.string(),
  /** Such as "Firefox on Linux". */
  browser: z.string(),
  signedInAt: z.string(),
  lastSeenAt: z.string(),
});
export type OpenSignIn = z.infer<typeof openSignIn>;

/**
 * The body of three routes:
 * - `POST /api/account/second-factor` begins an enrolment, or a replacement, and answers `enrolment`.
 * - `POST /api/account/second-factor/recovery-codes` answers new `recoveryCodes`, and voids the old ones.
 * - `POST /api/account/second-factor/remove` answers 204, or 409 while a second factor is required.
 */
export const reauthentication = z.object({
  password: z.string().optional(),
  /** From the app, or a recovery code. Needed whenever the account has a second factor. */
  code: z.string().optional(),
});
export type Reauthentication = z.infer<typeof reauthentication>;

/** `uri` is the `otpauth://` address for a QR code; `seed` is the same key, to type. */
export const enrolment = z.object({ uri: z.string(), seed: z.string() });
export type Enrolment = z.infer<typeof enrolment>;

/** `POST /api/account/second-factor/confirm` takes a `secondFactorCode`, answers these once, and ends other sign-ins. */
export const recoveryCodes = z.object({ recoveryCodes: z.array(z.string()) });
export type RecoveryCodes = z.infer<typeof recoveryCodes>;
