import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createClient } from '#server/testing/client.ts';
import { FIREBASE_VECTOR, hashConfigOf } from '#server/testing/firebase.ts';
import { ADMIN_EMAIL, PASSWORD, startPortal, TEST_SETTINGS } from '#server/testing/portal.ts';
import { PROGRAM } from '#server/testing/program.ts';
import { enrol } from '#server/testing/second-factor.ts';
import { addSource, rssOf } from '#server/testing/sources.ts';
import { createStorage } from '#server/testing/storage.ts';
import { startUpstream } from '#server/testing/upstream.ts';

function start(environment, line, input = '') {
  const child = spawn(process.execPath, [...PROGRAM, ...line.split(' ')], {
    env: { ...process.env, ...environment },
  });
  onTestFinished(() => void child.kill());
  const run = { child, output: '' };
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (chunk) => {
      run.output += chunk;
    });
  child.stdin.end(input);
  return Object.assign(run, { ended: once(child, 'close').then(([code]) => ({ code, output: run.output })) });
}

const watchfloor = (...command) => start(...command).ended;

test('accounts are managed beside a running server', async () => {
  const { environment, visitor } = await startPortal();
  const email = 'new@example.com';

  expect(await watchfloor(environment, `user add ${email}`, `${PASSWORD}\n`)).toEqual({
    code: 0,
    output: `Added ${email} as user.\n`,
  });
  expect(await watchfloor(environment, `user add ${email}`, PASSWORD)).toEqual({
    code: 1,
    output: `watchfloor: ${email} already has an account.\n`,
  });
  await watchfloor(environment, `user passwd ${email}`, ' spaces are kept \r\n');
  expect((await visitor.signIn(email, ' spaces are kept ')).status).toBe(200);

  await watchfloor(environment, `user disable ${email}`);
  expect((await visitor.get('/api/portal')).status).toBe(401);
  expect((await watchfloor(environment, 'user list')).output).toBe(
    `${ADMIN_EMAIL}\tadmin\tactive\n${email}\tuser\tdisabled\n`,
  );
});

test('the only admin gets back in after losing their second factor, and that is recorded', async () => {
  const { environment, admin } = await startPortal();
  await enrol(admin);
  expect(await watchfloor(environment, `user reset-second-factor ${ADMIN_EMAIL}`)).toEqual({
    code: 0,
    output: `Reset the second factor of ${ADMIN_EMAIL}.\n`,
  });

  await admin.signIn(ADMIN_EMAIL, PASSWORD);
  expect((await admin.get('/api/audit?area=admin')).body.items[0]).toMatchObject({
    who: 'command line',
    action: 'Reset a second factor',
    target: ADMIN_EMAIL,
  });
});

test('collect runs beside a server, goes on after a failing source, and then fails itself', async () => {
  const [{ environment, admin }, upstream] = [await startPortal(), await startUpstream()];
  await addSource(admin, 'usgs', `${upstream.url}/gone`);
  await addSource(admin, 'rss', upstream.serve('/feed', rssOf({ title: 'Port shuts' })), 'geo_news');

  expect(await watchfloor(environment, 'collect')).toEqual({
    code: 1,
    output: expect.stringMatching(/usgs: failed.*404[\s\S]*1 added/),
  });
  expect((await admin.get('/api/collections/geo_news')).body.total).toBe(1);
  expect(await watchfloor(environment, 'collect rss')).toEqual({
    code: 0,
    output: expect.stringMatching(/^Test rss: unchanged/),
  });
});

test('the demo prints its sign-in, and touches neither the data folder nor DATABASE_URL', async () => {
  const storage = await createStorage();
  onTestFinished(storage.remove);
  const real = {
    WATCHFLOOR_DATA: join(storage.environment.WATCHFLOOR_DATA, 'real'),
    DATABASE_URL: 'postgres://127.0.0.1:1/real',
  };
  const demo = start({ ...TEST_SETTINGS, ...real }, 'serve --demo');
  await vi.waitFor(() => expect(demo.output).toContain('Password:'), 50_000);

  const [, url, email, password] = demo.output.match(/ready at (\S+)[\s\S]*Email: +(\S+)\s+Password: (\S+)/);
  const client = createClient(url);
  await client.signIn(email, password);
  expect((await client.get('/api/portal')).body.demo).toBe(true);
  expect((await client.get('/api/collections/geoArticles')).body.items[0].example).toBe(true);

  demo.child.kill('SIGTERM');
  expect((await demo.ended).code).toBe(0);
  expect(existsSync(real.WATCHFLOOR_DATA)).toBe(false);
});

test('import takes each kind of file beside a running server', { timeout: 180_000 }, async () => {
  const { environment, admin, visitor } = await startPortal();
  const saved = (name, content) => {
    const path = join(environment.WATCHFLOOR_DATA, name);
    writeFileSync(path, content);
    return path;
  };
  const { hash: passwordHash, salt, password } = FIREBASE_VECTOR;
  const users = saved(
    'users.json',
    JSON.stringify({ users: [{ localId: 'u1', email: 'ana@example.com', passwordHash, salt }] }),
  );
  const news = saved('news.json', '{"n1":{"title":"Port shuts"},"n2":7}');
  const feeds = saved(
    'feeds.opml',
    '<opml><body><outline text="Wire" xmlUrl="http://127.0.0.1:1/feed"/></body></opml>',
  );

  const lines = [
    `firestore ${news} --collection geo_news`,
    `firebase-users ${users} --hash-config ${saved('hash.txt', hashConfigOf(FIREBASE_VECTOR))}`,
    `opml ${feeds} --dry-run`,
    `suppliers ${saved('suppliers.csv', 'Name\nAcme')}`,
  ];
  expect(await Promise.all(lines.map((line) => watchfloor(environment, `import ${line}`)))).toEqual([
    { code: 2, output: expect.stringMatching(/^Document 2: geo_news\/n2: .*\nImported: added 1,/) },
    { code: 0, output: 'Imported: added 1, updated 0, unchanged 0, problems 0.\n' },
    { code: 0, output: 'Dry run, nothing stored: added 1, updated 0, problems 0.\n' },
    { code: 0, output: expect.stringContaining('added 1') },
  ]);
  expect((await admin.get('/api/collections/geo_news/n1')).body.title).toBe('Port shuts');
  expect((await visitor.signIn('ana@example.com', password)).status).toBe(200);
  expect((await admin.get('/api/sources')).body.total).toBe(0);
  expect((await admin.get('/api/collections/suppliers')).body.total).toBe(1);
});
