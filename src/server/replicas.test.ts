import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import pg from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createClient } from './testing/client.ts';
import { ADMIN_EMAIL, PASSWORD, TEST_SETTINGS } from './testing/portal.ts';
import { PROGRAM } from './testing/program.ts';
import { addSource, NEWS, rssOf } from './testing/sources.ts';
import { createStorage, ON_POSTGRES } from './testing/storage.ts';
import { startUpstream } from './testing/upstream.ts';

const PATIENCE = { timeout: 90_000, interval: 200 };
const SHARED = { WATCHFLOOR_SECRET: 'the secret that both replicas share' };

/** A real `watchfloor serve`, with a data folder of its own. */
async function startReplica(storage, settings = SHARED) {
  const folder = await mkdtemp(join(storage.environment.WATCHFLOOR_DATA, 'replica-'));
  const env = {
    ...process.env,
    ...TEST_SETTINGS,
    ...storage.environment,
    ...settings,
    WATCHFLOOR_DATA: folder,
  };
  const child = spawn(process.execPath, [...PROGRAM, 'serve'], { env });
  onTestFinished(() => void child.kill('SIGKILL'));
  const ended = Promise.all([once(child, 'exit'), text(child.stderr)]).then(([[code], log]) => ({
    code,
    log,
  }));
  const ready = once(child.stdout, 'data').then(([line]) => /ready at (\S+)/.exec(line)[1]);
  return { child, ended, url: await Promise.race([ready, ended.then(() => null)]) };
}

test.skipIf(!ON_POSTGRES)(
  'two replicas on one PostgreSQL act as one portal',
  { timeout: 240_000 },
  async () => {
    const [storage, upstream] = [await createStorage(), await startUpstream()];
    onTestFinished(storage.remove);
    const database = new pg.Client(storage.environment.DATABASE_URL);
    await database.connect();
    onTestFinished(() => database.end());
    const requestsTo = (path) => upstream.requests.filter(({ url }) => url === path).length;

    // They start and migrate an empty database at once.
    const [one, other] = await Promise.all([startReplica(storage), startReplica(storage)]);
    for (const { url, ended } of [one, other]) expect(url ?? (await ended).log).toMatch(/^http:/);
    const stranger = startReplica(storage, { WATCHFLOOR_SECRET: '' });

    // A sign-in at one holds at the other.
    const admin = createClient(one.url);
    const { headers } = await admin.signIn(ADMIN_EMAIL, PASSWORD);
    const cookie = headers
      .getSetCookie()
      .map((header) => header.split(';')[0])
      .join('; ');
    const atOther = (method, path, body) => createClient(other.url).send(method, path, body, { cookie });
    expect((await atOther('GET', '/api/portal')).status).toBe(200);

    // Ten failures are the limit, wherever they happen.
    const guess = async ({ url }) => (await createClient(url).signIn('guessed@example.com', 'wrong')).status;
    for (let round = 0; round < 5; round++)
      expect(await Promise.all([one, other].map(guess))).toEqual([401, 401]);
    expect(await Promise.all([one, other].map(guess))).toEqual([429, 429]);

    // Neither collects a source that is being collected, nor sends a message that is being sent.
    const posts = [];
    const hook = upstream.serve('/hook', async (request, response) => {
      posts.push(await text(request));
      await setTimeout(1500);
      response.end();
    });
    await admin.post('/api/channels', { kind: 'webhook', name: 'Tickets', url: hook, ceiling: 'AMBER' });
    await admin.post('/api/collections/suppliers', { name: 'Acme' });
    const raise = (victim) =>
      atOther('POST', '/api/collections/ransomlook_news/batch', {
        items: [{ id: victim, victim, date: new Date().toISOString() }],
      });
    const asked = [];
    const feed = upstream.serve('/feed', (_request, response) => asked.push(response));
    const source = await addSource(admin, 'rss', feed, 'cyber_news');
    await database.query(`update sources set "nextRunAt" = '2000'`);
    await raise('Acme');

    await vi.waitFor(() => expect(asked).toHaveLength(1), PATIENCE);
    const run = `/api/sources/${source.id}/run`;
    expect([(await admin.post(run)).status, (await atOther('POST', run)).status]).toEqual([409, 409]);
    asked[0].end(rssOf({ title: 'Port shuts' }));
    await vi.waitFor(async () => expect((await atOther('GET', NEWS)).body.total).toBe(1), PATIENCE);
    const statuses = async () =>
      (await atOther('GET', '/api/deliveries')).body.items.map(({ status }) => status);
    await vi.waitFor(async () => expect(await statuses()).toEqual(['sent']), PATIENCE);
    expect([requestsTo('/feed'), posts.length]).toEqual([1, 1]);

    // A third, left to make up its own secret, says so and stays out.
    expect((await stranger).url).toBeNull();
    expect(await (await stranger).ended).toEqual({
      code: 1,
      log: expect.stringContaining('Give every replica the same WATCHFLOOR_SECRET'),
    });

    // One is killed, and the other signs in, collects and sends.
    one.child.kill('SIGKILL');
    await one.ended;
    upstream.serve('/feed', rssOf({ title: 'Port reopens' }));
    await database.query(`update sources set "nextRunAt" = '2000'`);
    await raise('Acme Ltd');
    await vi.waitFor(async () => expect(await statuses()).toEqual(['sent', 'sent']), PATIENCE);
    await vi.waitFor(async () => expect((await atOther('GET', NEWS)).body.total).toBe(2), PATIENCE);
    expect([requestsTo('/feed'), posts.length]).toEqual([2, 2]);
    expect(posts[1]).toContain('Acme Ltd');

    other.child.kill('SIGTERM');
    expect(await other.ended).toEqual({ code: 0, log: '' });
  },
);
