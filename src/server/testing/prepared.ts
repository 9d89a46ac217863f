import type { TestProject } from 'vitest/node';
import { prepareFirstAdmin } from '../features/accounts/password-links.ts';
import { hashPassword } from '../features/accounts/passwords.ts';
import { findUserByEmail, storePasswordHash } from '../features/accounts/users.ts';
import { jobs } from '../jobs.ts';
import { readConfig } from '../platform/config/config.ts';
import type { Db } from '../platform/database/engine.ts';
import { closePlatform, openPlatform, type Platform } from '../platform/platform.ts';
import { withReactions } from '../reactions.ts';
import { createStorage, type Storage } from './storage.ts';

export const ADMIN_EMAIL = 'admin@example.com';
export const PASSWORD = 'a long test passphrase';
export const FIRST_ADMIN = { WATCHFLOOR_ADMIN_EMAIL: ADMIN_EMAIL, WATCHFLOOR_ADMIN_PASSWORD: PASSWORD };

declare module 'vitest' {
  interface ProvidedContext {
    prepared: Storage['environment'];
  }
}

/** Migrating and hashing cost more than most tests, so they are done once, here, and each portal starts from a copy. */
export default async function prepare(project: TestProject): Promise<() => Promise<void>> {
  const storage = await createStorage({ postgres: project.config.env.TEST_DATABASE_URL });
  const platform = await openPlatform(readConfig({ ...storage.environment, ...FIRST_ADMIN }));
  await prepareFirstAdmin(platform);
  await makeSignInCheap(platform.db, ADMIN_EMAIL);
  await finishPasses(platform);
  await closePlatform(platform);
  project.provide('prepared', storage.environment);
  return storage.remove;
}

/** Otherwise each portal would run them as its test begins, and mend rows that the test is still making look old. */
async function finishPasses(platform: Platform): Promise<void> {
  for (const job of jobs(withReactions(platform))) {
    if (!job.dueKeys && job.isCatchingUp) await job.run(new AbortController().signal);
  }
}

/** A hash states its own cost, so the server checks this one as it does any other. */
export async function makeSignInCheap(db: Db, email: string): Promise<void> {
  const user = await findUserByEmail(db, email);
  if (user) await storePasswordHash(db, user.id, await hashPassword(PASSWORD, { N: 2, r: 1, p: 1 }));
}
