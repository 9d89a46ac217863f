import { availableParallelism } from 'node:os';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

const postgresUrl = process.env.TEST_DATABASE_URL ?? '';

const EVERY_TEST = ['src/**/*.test.{ts,tsx}', 'scripts/**/*.test.ts'];
const DATABASE_TESTS = [
  'src/server/*.test.ts',
  'src/server/{features,platform}/**/*.test.ts',
  'src/cli/**/*.test.ts',
];

function project(name: string, include: string[], databaseUrl: string): TestProjectInlineConfiguration {
  return {
    test: {
      name,
      include,
      // DATABASE_URL is blanked so that no test can reach a developer's real database.
      env: { WATCHFLOOR_OFFLINE: '1', TEST_DATABASE_URL: databaseUrl, DATABASE_URL: '' },
      globalSetup: 'src/server/testing/prepared.ts',
      // Loading the server anew for each file would take longer than most of the tests.
      isolate: false,
      testTimeout: 60_000,
      hookTimeout: 60_000,
    },
  };
}

const projects = [project('sqlite', EVERY_TEST, '')];
if (postgresUrl) projects.push(project('postgresql', DATABASE_TESTS, postgresUrl));
else console.log('PostgreSQL tests are skipped: set TEST_DATABASE_URL to run the server tests there too.');

// Many tests wait for a job or a child process, so there are more workers than cores.
export default defineConfig({ test: { projects, maxWorkers: Math.ceil(availableParallelism() * 1.5) } });
