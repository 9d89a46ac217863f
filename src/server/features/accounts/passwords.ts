import {
  createCipheriv,
  createHash,
  randomBytes,
  type ScryptOptions,
  scrypt,
  timingSafeEqual,
} from 'node:crypto';
import type { Platform } from '#server/platform/platform.ts';
import { passwordHashOf, replacePasswordHash } from './users.ts';

/** scrypt's parameters: 32 MB of memory for each hash. */
const COST = { N: 2 ** 14, r: 16, p: 1 };
const KEY_BYTES = 64;

/** `salt:key:N:r:p`. Each hash states its cost, so that the cost of new ones can be raised. */
export async function hashPassword(password: string, cost: typeof COST = COST): Promise<string> {
  const salt = randomBytes(16).toString('hex');
  const key = await deriveKey(password.normalize('NFKC'), salt, KEY_BYTES, cost);
  return [salt, key.toString('hex'), cost.N, cost.r, cost.p].join(':');
}

async function verifyPassword(hash: string, password: string): Promise<boolean> {
  // The hashes of release 0.1.0 end after the key, and all have this cost.
  const [salt = '', key = '', N = 2 ** 14, r = 16, p = 1] = hash.split(':');
  const cost = { N: Number(N), r: Number(r), p: Number(p) };
  const derived = await deriveKey(password.normalize('NFKC'), salt, KEY_BYTES, cost);
  return timingSafeEqual(derived, Buffer.from(key, 'hex'));
}

function deriveKey(
  password: string,
  salt: string | Buffer,
  bytes: number,
  cost: ScryptOptions,
): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    scrypt(password, salt, bytes, { ...cost, maxmem: 2 ** 28 }, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  });
}

/** An unknown account takes as long as a known one, so that timing doesn't tell who has an account. */
export async function isPasswordOf(
  platform: Platform,
  userId: string | undefined,
  password: string,
): Promise<boolean> {
  const { db } = platform;
  const hash = userId && (await passwordHashOf(db, userId));
  if (!userId || !hash) {
    await hashPassword(password);
    return false;
  }

  if (!(await matchesHash(platform, hash, password))) return false;
  if (hash.startsWith(FIREBASE_HASH_PREFIX)) {
    return replacePasswordHash(db, userId, { from: hash, to: await hashPassword(password) });
  }
  // Read again, since the password may have been changed while it was being checked.
  return hash === (await passwordHashOf(db, userId));
}

export function matchesHash(platform: Platform, hash: string, password: string): Promise<boolean> {
  return hash.startsWith(FIREBASE_HASH_PREFIX)
    ? verifyFirebasePassword(platform, hash, password)
    : verifyPassword(hash, password);
}

export const FIREBASE_HASH_PREFIX = 'firebase-scrypt:';

/** A project's "Password hash parameters", from the Firebase console. */
export interface FirebaseHashParameters {
  signerKey: Buffer;
  saltSeparator: Buffer;
  rounds: number;
  memCost: number;
}

/**
 * Firebase's hash is the signer key, XORed with a key stream that only the password gives. We store a digest
 * of that stream, so the signer key is kept nowhere and the password depends on no secret of this server.
 * Null when the hash cannot have been made with that key.
 */
export function encodeFirebasePassword(
  { signerKey, saltSeparator, rounds, memCost }: FirebaseHashParameters,
  { hash, salt }: { hash: Buffer; salt: Buffer },
): string | null {
  if (hash.length === 0 || hash.length !== signerKey.length) return null;
  const keyStream = hash.map((byte, index) => byte ^ signerKey.readUInt8(index));
  const wholeSalt = Buffer.concat([salt, saltSeparator]).toString('base64');
  const parts = [memCost, rounds, hash.length, wholeSalt, digestOf(keyStream).toString('base64')];
  return FIREBASE_HASH_PREFIX + parts.join(':');
}

export async function verifyFirebasePassword(
  { log }: Pick<Platform, 'log'>,
  hash: string,
  password: string,
): Promise<boolean> {
  const [memCost, rounds, length, salt = '', digest = ''] = hash
    .slice(FIREBASE_HASH_PREFIX.length)
    .split(':');
  try {
    const cost = { N: 2 ** Number(memCost), r: Number(rounds), p: 1 };
    const key = await deriveKey(password, Buffer.from(salt, 'base64'), 32, cost);
    const cipher = createCipheriv('aes-256-ctr', key, Buffer.alloc(16));
    const keyStream = cipher.update(Buffer.alloc(Number(length)));
    return timingSafeEqual(digestOf(keyStream), Buffer.from(digest, 'base64'));
  } catch (err) {
    log.error({ err }, 'A password from Firebase is damaged, and must be reset');
    return false;
  }
}

function digestOf(keyStream: Uint8Array): Buffer {
  return createHash('sha256').update(keyStream).digest();
}
