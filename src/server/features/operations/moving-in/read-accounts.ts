import { z } from 'zod';
import { documentId } from '#server/platform/documents/schemas.ts';
import { quoted } from '#server/platform/edits/describe.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { ImportResult } from '#shared/api/imports.ts';
import { emailAddress } from '#shared/api/session.ts';
import { isFields } from '#shared/fields.ts';
import { excessInJson } from '#shared/json-limits.ts';
import {
  encodeFirebasePassword,
  type FirebaseHashParameters,
  type ImportedAccount,
} from '../../accounts/index.ts';
import { readJson } from './read-file.ts';

const ADVICE = 'Make it with `firebase auth:export users.json`.';

export const NO_PASSWORD = 'has no password in the file: reset it, or use single sign-on';

/** What Firebase gives in place of a hash to someone who may not read it. */
const REDACTED = 'UkVEQUNURUQ=';

const firebaseAccount = z.object({
  localId: documentId,
  email: z.string({ error: 'is missing, and is needed to sign in' }).trim().toLowerCase().pipe(emailAddress),
  displayName: z.string().nullish(),
  passwordHash: z.string().nullish(),
  salt: z.string().nullish(),
  disabled: z.boolean().nullish(),
  customAttributes: z.string().nullish(),
  mfaInfo: z.array(z.unknown()).nullish(),
});
type FirebaseAccount = z.infer<typeof firebaseAccount>;

export interface ReadAccount {
  row: number;
  account: ImportedAccount;
  /** What can't be imported with it, for the report. */
  losses: string[];
}

/** Without `parameters`, the accounts have no passwords. */
export function readAccounts(
  file: Uint8Array,
  parameters: FirebaseHashParameters | null,
): { accounts: ReadAccount[]; problems: ImportResult['problems'] } {
  const root = readJson(file, ADVICE);
  const users: unknown = isFields(root) ? root.users : root;
  if (!Array.isArray(users)) throw new Refusal('unreadable', `The file has no list of users. ${ADVICE}`);

  const accounts: ReadAccount[] = [];
  const problems: ImportResult['problems'] = [];
  for (const [index, user] of users.entries()) {
    const row = index + 1;
    const { data, error } = firebaseAccount.safeParse(user);
    if (data) accounts.push({ row, ...accountOf(data, parameters) });
    else problems.push({ row, message: `${nameOf(user)} was left out. ${describeIssues(error)}` });
  }
  return { accounts, problems };
}

/** Names an account that could not be read, by whatever the file has. */
function nameOf(user: unknown): string {
  const names = isFields(user) ? [user.email, user.phoneNumber, user.localId] : [];
  const name = names.find((name) => typeof name === 'string' && name.trim() !== '');
  return typeof name === 'string' ? quoted(name) : 'An account';
}

function describeIssues({ issues }: z.ZodError): string {
  return issues.map(({ path, message }) => `${path.join('.') || 'account'}: ${message}`).join('; ');
}

function accountOf(
  user: FirebaseAccount,
  parameters: FirebaseHashParameters | null,
): Omit<ReadAccount, 'row'> {
  const passwordHash = parameters && passwordOf(user, parameters);
  const claims = claimsOf(user);
  const isAdmin = claims?.admin === true || [claims?.role, claims?.roles].flat().includes('admin');

  const losses: string[] = [];
  if (parameters && !passwordHash) losses.push(NO_PASSWORD);
  if (user.mfaInfo?.length) losses.push('had a second factor, which must be set up again');
  if (!claims) losses.push("has custom claims that can't be read");

  return {
    account: {
      id: user.localId,
      email: user.email,
      name: user.displayName,
      role: isAdmin ? 'admin' : 'user',
      disabled: user.disabled ?? false,
      passwordHash,
    },
    losses,
  };
}

function passwordOf(
  { email, passwordHash, salt }: FirebaseAccount,
  parameters: FirebaseHashParameters,
): string | null {
  if (!passwordHash || !salt || passwordHash === REDACTED) return null;
  // Node's base64 takes the URL-safe alphabet too.
  const bytes = { hash: Buffer.from(passwordHash, 'base64'), salt: Buffer.from(salt, 'base64') };
  const encoded = encodeFirebasePassword(parameters, bytes);
  if (encoded) return encoded;
  throw new Refusal(
    'invalid',
    `The password of ${email} was not hashed with this signer key. Copy the whole key.`,
  );
}

function claimsOf({ customAttributes }: FirebaseAccount): Record<string, unknown> | null {
  if (excessInJson(Buffer.from(customAttributes ?? ''))) return null;
  try {
    const claims: unknown = JSON.parse(customAttributes || '{}');
    return isFields(claims) ? claims : null;
  } catch {
    return null;
  }
}
