import { expect, test } from 'vitest';
import { createLog } from '#server/platform/log.ts';
import { FIREBASE_VECTOR as VECTOR } from '#server/testing/firebase.ts';
import { encodeFirebasePassword, hashPassword, matchesHash, verifyFirebasePassword } from './passwords.ts';

const bytes = (base64) => Buffer.from(base64, 'base64');
const parameters = {
  ...VECTOR,
  signerKey: bytes(VECTOR.signerKey),
  saltSeparator: bytes(VECTOR.saltSeparator),
};
const account = { hash: bytes(VECTOR.hash), salt: bytes(VECTOR.salt) };
const stored = encodeFirebasePassword(parameters, account);
const verify = (hash, password) => verifyFirebasePassword({ log: createLog('silent') }, hash, password);

test('the published vector is accepted, and no other password', async () => {
  expect(await verify(stored, VECTOR.password)).toBe(true);
  expect(await verify(stored, 'user1Password')).toBe(false);
  expect(await verify(stored, '')).toBe(false);
});

test('neither the signer key nor the hash that would reveal it is stored', () => {
  expect(stored).toMatch(/^firebase-scrypt:14:8:64:[^:]{16}:[^:]{44}$/);
});

test('a key of another length is noticed, and a damaged hash accepts nothing', async () => {
  expect(encodeFirebasePassword({ ...parameters, signerKey: Buffer.alloc(40) }, account)).toBeNull();
  expect(await verify(stored.slice(0, -8), VECTOR.password)).toBe(false);
  expect(await verify('firebase-scrypt:', '')).toBe(false);
});

test('a hash states its cost, and is checked at that cost', async () => {
  const cheap = await hashPassword('a long test passphrase', { N: 2, r: 1, p: 1 });
  expect(cheap).toMatch(/^\w{32}:\w{128}:2:1:1$/);
  expect(await matchesHash({}, cheap, 'a long test passphrase')).toBe(true);
  expect(await matchesHash({}, cheap, 'another passphrase')).toBe(false);
  expect(await hashPassword('a long test passphrase')).toMatch(/:16384:16:1$/);
});
