import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '#server/platform/time.ts';
import { addSource, rssOf, runDueSources, STORY, withFeed } from '#server/testing/sources.ts';

const OTHER = { title: 'Port reopens', link: 'https://news.example/8' };
const answering = (status, headers, body) => (_request, response) =>
  response.writeHead(status, headers).end(body);
const minutesToNextRun = async (source) =>
  Math.round((Date.parse((await source.details()).nextRunAt) - Date.now()) / MINUTE);

test('a changed ETag counts though Last-Modified is the same, and a bare 304 keeps the validators', async () => {
  const modified = { 'last-modified': 'Tue, 14 Jan 2025 10:00:00 GMT' };
  const { source, upstream, stored } = await withFeed(
    answering(200, { etag: '"a"', ...modified }, rssOf(STORY)),
  );
  await source.run();
  upstream.serve('/feed', answering(200, { etag: '"b"', ...modified }, rssOf(STORY, OTHER)));
  expect((await source.run()).added).toBe(1);

  upstream.serve('/feed', answering(304));
  for (const _run of [3, 4]) expect(await source.run()).toMatchObject({ status: 'unchanged', error: null });
  expect(upstream.requests.map(({ headers }) => headers['if-none-match'])).toEqual([
    undefined,
    '"a"',
    '"b"',
    '"b"',
  ]);
  expect(await stored()).toHaveLength(2);
});

test.each([
  ['seconds', () => '7200'],
  ['a date', () => new Date(Date.now() + 2 * HOUR).toUTCString()],
])('Retry-After in %s holds back that feed, and no other on its host', async (_form, retryAfter) => {
  const { source, upstream, admin, app, wait } = await withFeed(
    answering(429, { 'retry-after': retryAfter() }),
  );
  const down = await addSource(admin, 'rss', upstream.serve('/down', answering(503)), 'cyber_news');
  await addSource(admin, 'rss', upstream.serve('/healthy', rssOf(STORY)), 'cyber_news');
  await Promise.all([source.run(), down.run()]);
  expect(await source.details()).toMatchObject({
    state: 'failing',
    problem: expect.stringMatching(/429.*wait 120 min/),
  });

  upstream.requests.length = 0;
  await wait(110 * MINUTE);
  await runDueSources(app.platform);
  await expect.poll(() => upstream.requests.map(({ url }) => url).sort()).toEqual(['/down', '/healthy']);
});

test('failures back off, up to six hours, until a success', async () => {
  const { source, upstream, app, wait } = await withFeed(answering(500));
  for (const minutes of [30, 60, 120, 240, 360, 360]) {
    await wait(((await minutesToNextRun(source)) + 1) * MINUTE);
    await runDueSources(app.platform);
    await expect.poll(() => minutesToNextRun(source)).toBe(minutes);
  }
  upstream.serve('/feed', rssOf(STORY));
  await source.run();
  expect([await minutesToNextRun(source), (await source.details()).lastError]).toEqual([30, null]);
});

test('a redirect is followed without changing the saved address, and a loop is named', async () => {
  const { source, upstream } = await withFeed(answering(302, { location: '/mirror' }));
  upstream.serve('/mirror', rssOf(STORY));
  expect((await source.run()).added).toBe(1);
  expect((await source.details()).url).toBe(`${upstream.url}/feed`);
  upstream.serve('/feed', answering(307, { location: '/feed' }));
  expect(await source.run()).toMatchObject({ status: 'failed', error: expect.stringContaining('redirects') });
});

test('a broken reply fails with a plain reason and changes nothing stored', async () => {
  const { source, upstream, stored, admin } = await withFeed(rssOf(STORY));
  await source.run();
  const before = await stored();
  const changed = rssOf({ ...STORY, title: 'Changed' }, OTHER);
  const entities = Array.from(
    { length: 9 },
    (_, level) => `<!ENTITY e${level + 1} "${`&e${level};`.repeat(10)}">`,
  );
  const broken = [
    ['<!doctype html><html><body>Try again later</body></html>', /HTML|web page/],
    [changed.slice(0, -40), /cut off/],
    [`<!DOCTYPE rss [<!ENTITY e0 "ha">${entities.join('')}]>${rssOf({ ...STORY, title: '&e9;' })}`, /entit/],
    [rssOf(...Array(9000).fill(OTHER)).slice(0, -40), /cut off/],
    [answering(500, {}, changed), /HTTP 500/],
  ];
  for (const [answer, reason] of broken) {
    upstream.serve('/feed', answer);
    expect(await source.run()).toMatchObject({
      status: 'failed',
      added: 0,
      error: expect.stringMatching(reason),
    });
  }
  expect(await stored()).toEqual(before);
  const { items } = (await admin.get(`/api/sources/${source.id}/runs`)).body;
  expect(items.map(({ status }) => status)).toEqual([...broken.map(() => 'failed'), 'ok']);
});

test('the state tells empty, ok, unchanged, stale and paused apart', async () => {
  const { source, upstream, admin, wait } = await withFeed(rssOf());
  const stateAfterRun = async () => (await source.run()) && (await source.details()).state;
  expect((await source.details()).state).toBe('waiting');
  expect(await stateAfterRun()).toBe('empty');
  upstream.serve('/feed', rssOf(STORY));
  expect([await stateAfterRun(), await stateAfterRun()]).toEqual(['ok', 'unchanged']);

  const pause = (paused) => admin.patch(`/api/sources/${source.id}`, { paused });
  expect((await pause(true)).body).toMatchObject({ state: 'paused', nextRunAt: null });
  await wait(15 * DAY);
  expect((await pause(false)).body).toMatchObject({
    state: 'stale',
    problem: 'It has not been collected for 15 days.',
  });
  await source.run();
  expect(await source.details()).toMatchObject({
    state: 'stale',
    problem: expect.stringContaining('nothing new for 15 days'),
  });
});
