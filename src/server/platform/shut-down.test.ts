import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { startPortal } from '../testing/portal.ts';
import { addSource, rssOf } from '../testing/sources.ts';
import { startUpstream } from '../testing/upstream.ts';
import { openDatabase } from './database/open.ts';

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
