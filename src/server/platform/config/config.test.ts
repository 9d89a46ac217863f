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
  ['WATCHFLOOR_OFFLINE', 'sometimes'],
  ['WATCHFLOOR_SECRET', 'short'],
  ['WATCHFLOOR_ADMIN_EMAIL', 'without-a-password@example.com'],
  ['WATCHFLOOR_ALLOW_HOSTS', 'https://mirror.example/'],
  ['WATCHFLOOR_TILES_IMAGERY_URL', 'https://tiles.example/map.png'],
])('a wrong %s is refused by name', (name, value) => {
  expect(() => readConfig({ [name]: value })).toThrow(name);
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
