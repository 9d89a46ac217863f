import { hashPassword, verifyPassword } from 'better-auth/crypto';
import type { Platform } from '#server/platform/platform.ts';
import { FIREBASE_HASH_PREFIX, verifyFirebasePassword } from './firebase-password.ts';
import { passwordHashOf, replacePasswordHash } from './user-store.ts';

/** It takes a hash's time even for an unknown account, so that timing doesn't tell who has one. */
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
    : verifyPassword({ hash, password });
}
