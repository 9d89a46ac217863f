import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { startPortal } from '#server/testing/portal.ts';
import { rssOf } from '#server/testing/sources.ts';
import { startUpstream } from '#server/testing/upstream.ts';

test("a preview names the feed's character set, not that of the page which names the feed", async () => {
  const [{ admin }, upstream] = [await startPortal(), await startUpstream()];
  const title = 'Северный порт закрыт';
  upstream.serve('/feed', iconv.encode(rssOf({ title }), 'windows-1251'));
  const url = upstream.serve('/', '<html><link rel="alternate" type="application/rss+xml" href="/feed">');
  const { body } = await admin.post('/api/sources/preview', { kind: 'rss', url });
  expect(body).toMatchObject({ encoding: 'windows-1251', items: [{ title }] });
});
