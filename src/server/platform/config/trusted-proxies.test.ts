import { expect, test } from 'vitest';
import { ADMIN_EMAIL, PASSWORD, startPortal } from '#server/testing/portal.ts';

test.each([
  ['no proxy is trusted', '', '203.0.113.7', '127.0.0.1'],
  ['another proxy is trusted', '192.0.2.1, 2001:db8::/32', '203.0.113.7', '127.0.0.1'],
  ['the sender is trusted', '127.0.0.1', '203.0.113.7', '203.0.113.7'],
  ['the visitor adds an address of their own', '127.0.0.0/8', '198.51.100.1, 203.0.113.7', '203.0.113.7'],
  ['two trusted proxies pass it on', '127.0.0.1,192.0.2.0/24', '203.0.113.7, 192.0.2.9', '203.0.113.7'],
])('the audit record has the right address when %s', async (_case, proxies, forwarded, address) => {
  const { admin, visitor } = await startPortal({ WATCHFLOOR_TRUSTED_PROXIES: proxies });
  const credentials = { email: ADMIN_EMAIL, password: `not ${PASSWORD}` };
  await visitor.send('POST', '/api/auth/sign-in/email', credentials, { 'x-forwarded-for': forwarded });
  expect((await admin.get('/api/audit?q=failed')).body.items).toMatchObject([{ address }]);
});
