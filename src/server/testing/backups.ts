import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Environment } from '../platform/config/variables.ts';
import { EXAMPLE } from './example-data.ts';
import { TEST_SETTINGS } from './portal.ts';
import { createStorage } from './storage.ts';

export async function scratchFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'watchfloor-backups-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  return folder;
}

/** The settings of an installation that has never run, with the example data's secret. */
export async function emptyInstallation(engine?: 'sqlite' | 'postgresql'): Promise<Environment> {
  const storage = await createStorage();
  onTestFinished(storage.remove);
  return {
    ...TEST_SETTINGS,
    ...storage.environment,
    ...(engine === 'sqlite' && { DATABASE_URL: '' }),
    WATCHFLOOR_SECRET: EXAMPLE.secret,
    // No account is created, so whoever signs in has come from the data.
    WATCHFLOOR_ADMIN_EMAIL: '',
    WATCHFLOOR_ADMIN_PASSWORD: '',
  };
}
