import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { startPortal } from '#server/testing/portal.ts';

const ADVISORIES = '/api/collections/advisoryArticles';

function builtApp() {
  const root = mkdtempSync(join(tmpdir(), 'watchfloor-web-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, 'assets'));
  writeFileSync(join(root, 'index.html'), '<meta nonce="__CSP_NONCE__">');
  writeFileSync(join(root, 'assets', 'app-1.js'), 'start()');
  return root;
}

test('a write from another site is refused and stores nothing', async () => {
  const { admin, app } = await startPortal({ WATCHFLOOR_URL: 'https://portal.example' });
  const write = async (headers) => (await admin.send('POST', ADVISORIES, {}, headers)).status;

  for (const origin of [
    'https://other.example',
    'null',
    'http://127.0.0.1:1',
    'https://portal.example.other.example',
  ]) {
    expect(await write({ origin })).toBe(403);
  }
  expect(await write({ 'sec-fetch-site': 'cross-site' })).toBe(403);
  expect((await admin.get(ADVISORIES)).body.total).toBe(0);

  for (const origin of [
    app.localUrl,
    app.localUrl.replace('127.0.0.1', 'localhost'),
    'https://portal.example',
  ]) {
    expect(await write({ origin })).toBe(201);
  }
});

test('the page has a strict policy with a new nonce each time, and data is never cached', async () => {
  const imagery = 'https://{s}.tiles.example/{z}/{x}/{y}.png';
  const { visitor, admin } = await startPortal({
    WATCHFLOOR_WEB_ROOT: builtApp(),
    WATCHFLOOR_TILES_IMAGERY_URL: imagery,
  });
  const [first, second] = [await visitor.get('/'), await visitor.get('/advisories/view/a.b')];
  const policy = first.headers.get('content-security-policy');

  expect(policy).toContain(`style-src 'self' 'nonce-${first.body.match(/nonce="(.+)"/)[1]}'`);
  expect(policy).toContain("img-src 'self' data: https://*.tiles.example;");
  expect(policy).not.toMatch(/unsafe|upgrade-insecure/);
  expect(second.status).toBe(200);
  expect(second.body).not.toBe(first.body);
  expect((await admin.get(ADVISORIES)).headers.get('cache-control')).toBe('no-store');
});

test('assets are cached for good, and a missing one is not answered with the page', async () => {
  const { visitor } = await startPortal({ WATCHFLOOR_WEB_ROOT: builtApp() });
  expect((await visitor.get('/assets/app-1.js')).headers.get('cache-control')).toContain('immutable');
  expect((await visitor.get('/assets/app-0.js')).status).toBe(404);
});

test.each(['/foo.bar', '/report.pdf', '/base-map/nowhere.json'])(
  '%s, which is no file, gets the page',
  async (address) => {
    const { visitor } = await startPortal({ WATCHFLOOR_WEB_ROOT: builtApp() });
    const reply = await visitor.get(address);
    expect(reply.status).toBe(404);
    expect(reply.headers.get('content-type')).toContain('text/html');
  },
);

test('a sender that reads only after writing, as a proxy does, learns that its request is too large', async () => {
  const { app } = await startPortal();
  const body = Buffer.alloc(32 * 2 ** 20, ' ');
  const socket = connect(Number(new URL(app.localUrl).port), '127.0.0.1');
  socket.write('POST /api/set-up HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n');
  socket.write(`Content-Length: ${body.length}\r\n\r\n`);
  await once(socket.end(body), 'finish');
  expect(await text(socket)).toMatch(/^HTTP\/1.1 413 .*the limit is 1 MiB/s);
});

test.each([
  [`${ADVISORIES}/batch`, 'The body is nested deeper than 32 levels.'],
  ['/api/import/firestore', 'The file is nested deeper than 1000 levels.'],
])('%s counts the depth before it parses', async (path, message) => {
  const { admin } = await startPortal();
  // Never closed, so a parser would report something else.
  expect((await admin.post(path, '['.repeat(2 ** 20))).body.error.message).toContain(message);
});
