import { join } from 'node:path';
import { defineConfig } from '@playwright/test';
import { scratch } from './e2e/support/scratch.ts';
import { findChromium } from './scripts/set-up/chromium.mjs';

export default defineConfig({
  testDir: 'e2e',
  outputDir: join(scratch?.folder ?? '.', 'test-results'),
  globalSetup: './e2e/support/prepare-build.ts',
  fullyParallel: true,
  // Each worker runs a browser and a server. A scratch run leaves room for other work.
  workers: scratch ? 1 : 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  timeout: 60_000,
  expect: { timeout: 10_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    // Not en-GB and not UTC, so that a screen which forgets to ask for them fails.
    locale: 'en-US',
    timezoneId: 'America/New_York',
    actionTimeout: 15_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: findChromium(),
      args: [
        '--disable-gpu',
        '--disable-quic',
        // No request leaves this machine, not even Chromium's own.
        '--no-proxy-server',
        '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
      ],
    },
  },
});
