import { once } from 'node:events';
import { connect } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import Fastify from 'fastify';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startPortal } from '../testing/portal.ts';
import { addSource, rssOf } from '../testing/sources.ts';
import { startUpstream } from '../testing/upstream.ts';
import { openDatabase } from './database/open.ts';
import { shutDown } from './shut-down.ts';
import { SECOND } from './time.ts';

async function collecting() {
  const [portal, upstream] = [await startPortal(), await startUpstream()];
  const source = await addSource(
    portal.admin,
    'rss',
    upstream.serve('/feed', () => undefined),
    'cyber_news',
  );
  const asked = once(upstream.server, 'request');
  const answer = source.run();
  const [, response] = await asked;
  return { ...portal, answer, response };
}

test('a request under way is finished, and its kept-alive connection holds nothing up', async () => {
  const { app, visitor, answer, response } = await collecting();
  const began = Date.now();
  const stopped = app.stop();
  await expect
    .poll(() =>
      visitor.get('/healthz').then(
        ({ status }) => status,
        () => 503,
      ),
    )
    .toBe(503);
  response.end(rssOf({ title: 'Port shuts' }));

  expect(await answer).toMatchObject({ status: 'ok', added: 1 });
  await stopped;
  expect(Date.now() - began).toBeLessThan(10_000);
});

test('a connection that a browser opened and never used holds nothing up', async () => {
  const { app, visitor } = await startPortal();
  const socket = connect(Number(new URL(app.localUrl).port), '127.0.0.1');
  await once(socket, 'connect');
  await visitor.get('/healthz');
  const began = Date.now();
  await Promise.all([app.stop(), once(socket, 'close')]);
  expect(Date.now() - began).toBeLessThan(10_000);
});

test('a publisher that never answers is given up, and its source is free for another replica', async () => {
  const { app, answer, config, log } = await collecting();
  const began = Date.now();
  const [, cutShort] = await Promise.all([app.stop(), answer]);
  expect(cutShort.error.code).toBe('shutting-down');
  expect(Date.now() - began).toBeLessThan(10_000);

  const db = await openDatabase(config, log);
  onTestFinished(() => db.destroy());
  expect(await db.selectFrom('sources').select(['leasedUntil', 'failures']).execute()).toEqual([
    { leasedUntil: null, failures: 0 },
  ]);
});

/** Shuts down on a clock of its own. `after` lets time pass, and answers how the shutdown stands. */
function shutDownSlowly(server, scheduler) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const platform = { outbound: { close: vi.fn() }, mail: { close: vi.fn() }, db: { destroy: vi.fn() } };
  const stopped = shutDown(platform, server, scheduler).then(
    () => 'stopped',
    (error) => error.message,
  );
  async function after(milliseconds) {
    await vi.advanceTimersByTimeAsync(milliseconds);
    return Promise.race([stopped, setImmediate('waiting')]);
  }
  return { ...platform, stopped, after };
}

test('outgoing requests get 3 seconds, and an incoming one that never ends gets 15', async () => {
  const server = Fastify().post('/', () => 'read');
  const { port } = new URL(await server.listen({ host: '127.0.0.1', port: 0 }));
  const client = connect(Number(port), '127.0.0.1').resume();
  onTestFinished(() => void client.destroy());
  client.write(
    'POST / HTTP/1.1\r\nHost: localhost\r\nContent-Type: text/plain\r\nContent-Length: 9\r\n\r\nhalf',
  );
  const [{ socket }] = await once(server.server, 'request');

  const { outbound, db, stopped, after } = shutDownSlowly(server, { stop: async () => undefined });
  await after(3 * SECOND - 1);
  expect(outbound.close).not.toHaveBeenCalled();
  await after(1);
  expect(outbound.close).toHaveBeenCalled();

  expect([await after(12 * SECOND - 1), socket.destroyed]).toEqual(['waiting', false]);
  await after(1);
  expect(socket.destroyed).toBe(true);
  expect(await stopped).toBe('stopped');
  expect(db.destroy).toHaveBeenCalled();
});

test('a mail server gets 12 seconds', async () => {
  const { mail, after } = shutDownSlowly(Fastify(), { stop: () => new Promise(() => undefined) });
  await after(12 * SECOND - 1);
  expect(mail.close).not.toHaveBeenCalled();
  await after(1);
  expect(mail.close).toHaveBeenCalled();
});

test('a job that never ends is abandoned after 25 seconds', async () => {
  const { after } = shutDownSlowly(Fastify(), { stop: () => new Promise(() => undefined) });
  expect(await after(25 * SECOND - 1)).toBe('waiting');
  expect(await after(1)).toBe('Some work had not finished after 25 seconds, and was abandoned.');
});
