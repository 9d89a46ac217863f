import { expect, test, vi } from 'vitest';
import { startPortal } from '#server/testing/portal.ts';
import { noteChange, untilChanged } from './remembered.ts';

test('those who ask together share one count, until the collection changes', async () => {
  const { db } = await startPortal();
  let counts = 0;
  async function count() {
    const number = ++counts;
    await new Promise((done) => setTimeout(done, 100));
    return number;
  }
  const ask = () => untilChanged(db, 'things', 'total', count);
  expect(await Promise.all([ask(), ask(), ask()])).toEqual([1, 1, 1]);
  await noteChange(db, 'things');
  expect(await ask()).toBe(2);
});

test('a failure is not remembered', async () => {
  const { db } = await startPortal();
  const count = vi.fn().mockRejectedValueOnce(new Error('Lost')).mockResolvedValue(7);
  await expect(untilChanged(db, 'things', 'total', count)).rejects.toThrow('Lost');
  expect(await untilChanged(db, 'things', 'total', count)).toBe(7);
});
