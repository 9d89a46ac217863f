import { expect, test } from 'vitest';
import { advanceClock } from '#server/testing/clock.ts';
import { startPortal } from '#server/testing/portal.ts';
import { MINUTE } from '../time.ts';

test("costly requests are limited for each user and minute, and reading isn't", async () => {
  const { admin, user, db } = await startPortal();
  const colleague = await user();
  const exporting = async (client) => (await client.get('/api/feeds/geo_news/export')).status;
  advanceClock(MINUTE - (Date.now() % MINUTE));

  await exporting(admin);
  await db.updateTable('request_counts').set({ count: 599 }).execute();
  expect([await exporting(admin), await exporting(admin), await exporting(colleague)]).toEqual([
    200, 429, 200,
  ]);
  expect((await admin.get('/api/collections/geo_news')).status).toBe(200);
  advanceClock(MINUTE);
  expect(await exporting(admin)).toBe(200);
});
