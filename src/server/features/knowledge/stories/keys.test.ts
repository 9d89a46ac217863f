import { expect, test } from 'vitest';
import { DAY } from '#server/platform/time.ts';
import { startPortal } from '#server/testing/portal.ts';
import { itemsSharingKeys } from './keys.ts';

test('where not all companions can be read, those with the most keys in common are', async () => {
  const { admin, db } = await startPortal();
  const titles = ['alderquay birchmoor cedarwyn dunhollow', 'alderquay birchmoor', 'cedarwyn', 'elmstrade'];
  await admin.post('/api/collections/geo_news/batch', {
    items: titles.map((title, at) => ({ title, date: `2025-03-10T1${at}:00:00Z` })),
  });
  const items = await db.selectFrom('story_items').select('itemSeq').orderBy('toldAt').execute();
  const [own, twoKeys, oneKey] = items.map(({ itemSeq }) => itemSeq);

  expect(await itemsSharingKeys(db, [own], DAY, 10)).toEqual([twoKeys, oneKey]);
  expect(await itemsSharingKeys(db, [own], DAY, 1)).toEqual([twoKeys]);
});
