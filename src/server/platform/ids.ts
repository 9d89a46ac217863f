import { createHash, randomBytes } from 'node:crypto';

const ID_LENGTH = 24;

export function randomId(): string {
  return randomBytes(ID_LENGTH / 2).toString('hex');
}

/** The same text always gives the same id. */
export function derivedId(text: string): string {
  return sha256(text).slice(0, ID_LENGTH);
}

export function randomSecret(): string {
  return randomBytes(32).toString('base64url');
}

export function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}
