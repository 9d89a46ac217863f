import { sql } from 'kysely';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startScheduler } from '#server/platform/scheduler.ts';
import { DAY, HOUR } from '#server/platform/time.ts';
import { addSource, NEWS, rssOf, runDueSources, STORY, withFeed } from '#server/testing/sources.ts';
import { collectJob } from './collect.ts';
import { finishExpiry } from './retention.ts';
import { updateSource } from './source-store.ts';

const stories = (count) =>
  Array.from({ length: count }, (_, n) => ({ title: `Story ${n}`, link: `https://news.example/story/${n}` }));
const makeDue = (db, { id }) => updateSource(db, id, { nextRunAt: '2000-01-01T00:00:00.000Z' });

test('a source that falls due while five others hang is collected', async () => {
  const { app, admin, db, upstream, source, stored } = await withFeed(rssOf(STORY));
  const hanging = [];
  for (let n = 0; n < 5; n++) {
    const url = upstream.serve(`/slow${n}`, (_, response) => hanging.push(response));
    await makeDue(db, await addSource(admin, 'rss', url, 'geo_news'));
  }
  const scheduler = startScheduler([{ ...collectJob(app.platform), everyMs: 20 }], app.platform.log);
  onTestFinished(async () => {
    for (const response of hanging) response.end(rssOf());
    await scheduler.stop();
  });
  await expect.poll(() => hanging).toHaveLength(5);

  await makeDue(db, source);
  await expect.poll(stored).toHaveLength(1);
});

test('a run that is asked to stop ends after its batch, and the next one stores the rest', async () => {
  const { app, admin, db, source } = await withFeed(rssOf(...stories(120)));
  await makeDue(db, source);
  const stop = new AbortController();
  const stopsAtFirstBatch = { ...app.platform, onItemsStored: async () => stop.abort() };
  await collectJob(stopsAtFirstBatch).run(source.id, stop.signal);
  expect((await admin.get(NEWS)).body.total).toBe(50);
  expect(await source.details()).toMatchObject({ state: 'waiting', lastError: null });

  await runDueSources(app.platform);
  expect((await admin.get(NEWS)).body.total).toBe(120);
});

test('a run leaves a large expiry to the retention job, which stops when asked and carries on later', async () => {
  const { admin, db, upstream, source, wait } = await withFeed(rssOf(STORY, ...stories(600)));
  const total = async () => (await admin.get(NEWS)).body.total;
  const defaults = (await admin.get('/api/settings/retention')).body;
  await admin.send('PUT', '/api/settings/retention', { ...defaults, cyber_news: 1 });
  await source.run();
  upstream.serve('/feed', rssOf(STORY));
  await wait(2 * DAY);
  await finishExpiry(db);
  expect(await total()).toBe(601);

  await source.run();
  expect(await total()).toBe(351);
  await finishExpiry(db, AbortSignal.abort());
  expect(await total()).toBe(351);
  await finishExpiry(db);
  expect(await total()).toBe(1);
});

test('a full disk is named in the run, and leaves the source healthy and due again later', async () => {
  const { app, admin, db, source, upstream } = await withFeed(rssOf());
  await source.run();
  const healthy = await source.details();
  upstream.serve('/feed', rssOf(STORY));
  await makeDue(db, source);
  const full = Object.assign(new Error('No space left on device'), { code: 'ENOSPC' });
  await runDueSources({ ...app.platform, onItemsStored: vi.fn().mockRejectedValue(full) });

  const { nextRunAt, ...details } = await source.details();
  expect(healthy).toMatchObject(details);
  expect(Date.parse(nextRunAt) - Date.now()).toBeGreaterThan(HOUR / 4);
  const [run] = (await admin.get(`/api/sources/${source.id}/runs`)).body.items;
  expect(run).toMatchObject({ status: 'failed', error: expect.stringContaining('disk is full') });
});

test('a statement that the database refuses is not blamed on the source', async () => {
  const { db, source } = await withFeed(rssOf(STORY));
  await sql`alter table listings rename to mislaid`.execute(db);
  const result = await source.run();
  await sql`alter table mislaid rename to listings`.execute(db);
  expect(result).toMatchObject({ status: 'failed', error: expect.stringContaining("server's log") });
  expect(await source.details()).toMatchObject({ state: 'waiting', lastError: null });
  expect(await source.run()).toMatchObject({ status: 'ok', added: 1 });
});
