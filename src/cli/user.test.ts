import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { ADMIN_EMAIL, PASSWORD, startPortal } from '#server/testing/portal.ts';
import { enrol } from '#server/testing/second-factor.ts';

test('the only admin gets back in after losing their second factor, and that is recorded', async () => {
  const { environment, admin } = await startPortal();
  await enrol(admin);
  const command = ['--import', 'tsx', 'src/cli/watchfloor.ts', 'user', 'reset-second-factor', ADMIN_EMAIL];
  const { stdout } = await promisify(execFile)(process.execPath, command, { env: environment });
  expect(stdout).toBe(`Reset the second factor of ${ADMIN_EMAIL}.\n`);

  await admin.signIn(ADMIN_EMAIL, PASSWORD);
  expect((await admin.get('/api/audit?area=admin')).body.items[0]).toMatchObject({
    who: 'command line',
    action: 'Reset a second factor',
    target: ADMIN_EMAIL,
  });
}, 90_000);
