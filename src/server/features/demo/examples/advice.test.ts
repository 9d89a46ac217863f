import { expect, test } from 'vitest';
import { startPortal } from '#server/testing/portal.ts';
import { recordAdvice } from '../../feeds/index.ts';
import { exampleAdvice } from './advice.ts';

test('the example levels cover 40 countries, change a few, and say that they are examples', async () => {
  const { db, admin } = await startPortal();
  for (const round of exampleAdvice(new Date())) {
    for (const { fields } of await recordAdvice(db, round)) {
      expect(fields).toMatchObject({ example: true, title: expect.stringContaining('[example]') });
    }
  }
  expect((await admin.get('/api/advice')).body.total).toBe(160);
  expect((await admin.get('/api/advice/changes')).body.total).toBe(8);
});
