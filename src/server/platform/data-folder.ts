import {
  chmodSync,
  existsSync,
  linkSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { MIN_SECRET_LENGTH } from './config/variables.ts';
import { randomId, randomSecret } from './ids.ts';
import { Refusal } from './refusal.ts';

export const SECRET_FILE = 'secret';

/**
 * The path of a file in the data folder, which is private to its owner. So is a folder that is made here.
 * One that exists already may be shared with other programs, and keeps its permissions.
 */
export function privateFile(dataFolder: string, name: string): string {
  mkdirSync(dataFolder, { recursive: true, mode: 0o700 });
  const path = join(dataFolder, name);
  // A copy that was put in place may be readable by all.
  const file = statSync(path, { throwIfNoEntry: false });
  if (file && file.mode & 0o077) {
    try {
      chmodSync(path, file.mode & 0o700);
    } catch {
      // A mounted file may be read-only, or belong to someone else.
    }
  }
  return path;
}

/** The secret that signs cookies and tokens and encrypts stored credentials, generated at the first start. */
export function storedSecret(dataFolder: string): string {
  const path = privateFile(dataFolder, SECRET_FILE);
  if (!existsSync(path)) {
    // Linking is atomic, so two processes that start together agree, and neither reads half a file.
    const candidate = `${path}.${randomId()}`;
    writeFileSync(candidate, randomSecret(), { mode: 0o600, flush: true });
    try {
      linkSync(candidate, path);
    } catch (error) {
      if (!existsSync(path)) throw error;
    } finally {
      rmSync(candidate);
    }
  }
  const secret = readFileSync(path, 'utf8').trim();
  if (secret.length >= MIN_SECRET_LENGTH) return secret;
  throw new Refusal(
    'invalid',
    `The secret in ${path} has fewer than ${MIN_SECRET_LENGTH} characters. Put your copy back, or delete the file to have a new one made.`,
  );
}
