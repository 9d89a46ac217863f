import { expect, onTestFinished, test } from 'vitest';
import { createStorage } from '#server/testing/storage.ts';
import { readConfig } from '../config/config.ts';
import { createLog } from '../log.ts';
import { openDatabase } from './open.ts';

test('data from a newer version is refused', async () => {
  const storage = await createStorage();
  onTestFinished(storage.remove);
  const open = () => openDatabase(readConfig(storage.environment), createLog('silent'));

  await (await open()).destroy();
  const db = await open();
  await db.insertInto('migrations').values({ name: '999-later', appliedAt: '' }).execute();
  await db.destroy();
  await expect(open()).rejects.toThrow('newer version of Watchfloor');
});
