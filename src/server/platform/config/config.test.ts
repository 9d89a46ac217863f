import { expect, test } from 'vitest';
import { ADMIN_EMAIL, PASSWORD, startPortal } from '#server/testing/portal.ts';
import { readConfig } from './config.ts';

test('empty variables count as unset', () => {
  expect(readConfig({ PORT: '', DATABASE_URL: '' })).toMatchObject({
    host: '127.0.0.1',
    port: 3000,
    databaseUrl: undefined,
  });
});

test.each([
  ['PORT', 'eighty'],
  ['DATABASE_URL', 'mysql://db.example'],
  ['SMTP_URL', 'mail.example:25'],
  ['SMTP_FROM', 'Security team'],
  ['HTTPS_PROXY', 'ftp://proxy.example'],
  ['HTTP_PROXY', 'not an address'],
  ['WATCHFLOOR_OFFLINE', 'sometimes'],
  ['WATCHFLOOR_SECRET', 'short'],
  ['WATCHFLOOR_ADMIN_EMAIL', 'without-a-password@example.com'],
  ['WATCHFLOOR_ALLOW_HOSTS', 'https://mirror.example/'],
  ['WATCHFLOOR_TILES_IMAGERY_URL', 'https://tiles.example/map.png'],
])('a wrong %s is refused by name', (name, value) => {
  expect(() => readConfig({ [name]: value })).toThrow(name);
});

test('a proxy may be named in lower case and without a scheme, as curl takes it', () => {
  expect(readConfig({ HTTPS_PROXY: '', https_proxy: 'proxy.example:3128' }).proxy).toMatchObject({
    http: '',
    https: 'http://proxy.example:3128',
  });
});

test('offline, only tile layers that are allowed or named stay', () => {
  const offline = { WATCHFLOOR_OFFLINE: '1' };
  const url = 'https://tiles.example/{z}/{y}/{x}';
  expect(readConfig({}).tiles).toMatchObject({
    imagery: { credit: expect.stringContaining('EOX') },
    names: null,
  });
  expect(readConfig({ ...offline, WATCHFLOOR_TILES: 'esri' }).tiles).toEqual({ imagery: null, names: null });
  expect(
    readConfig({ ...offline, WATCHFLOOR_ALLOW_HOSTS: 'tiles.maps.eox.at' }).tiles.imagery,
  ).not.toBeNull();
  expect(readConfig({ ...offline, WATCHFLOOR_TILES_NAMES_URL: url }).tiles).toMatchObject({
    imagery: null,
    names: { url },
  });
});

test.each([
  ['WATCHFLOOR_TRUSTED_PROXIES', '10.0.0.1, proxy.example'],
  ['WATCHFLOOR_TRUSTED_PROXIES', '10.0.0.0/33'],
  ['WATCHFLOOR_TRUSTED_PROXIES', '0.0.0.0/0'],
  ['WATCHFLOOR_OIDC_ISSUER', 'https://id.example'],
  ['WATCHFLOOR_OIDC_DOMAINS', '*.example.com'],
])('%s=%s is refused by name', (name, value) => {
  expect(() => readConfig({ [name]: value })).toThrow(name);
});

test('the issuer needs https, and is a named host', () => {
  const client = { WATCHFLOOR_OIDC_CLIENT_ID: 'portal', WATCHFLOOR_OIDC_CLIENT_SECRET: 'invented' };
  const read = (issuer: string) =>
    readConfig({
      ...client,
      WATCHFLOOR_OIDC_ISSUER: issuer,
      WATCHFLOOR_OIDC_DOMAINS: 'A.example, b.example',
    });
  expect(() => read('http://id.example')).toThrow('must be an https address');
  expect(() => read('https://id.example/.well-known/openid-configuration')).toThrow('WATCHFLOOR_OIDC_ISSUER');
  expect(read('https://id.example/realms/staff')).toMatchObject({
    hostRules: { allowed: ['id.example:443'] },
    singleSignOn: { domains: ['a.example', 'b.example'] },
  });
});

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
