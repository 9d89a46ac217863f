import { expect, test } from 'vitest';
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
