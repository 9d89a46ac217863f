import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readConfig } from '#server/platform/config/config.ts';
import { verifyBackup } from '#server/platform/database/backup/read-backup.ts';
import { closePlatform, openPlatform } from '#server/platform/platform.ts';
import { HOUR } from '#server/platform/time.ts';
import { emptyInstallation, scratchFolder } from '#server/testing/backups.ts';
import { advanceClock } from '#server/testing/clock.ts';
import { runDueBackup } from './backups.ts';

test('replicas write one backup each interval, a stopped one is due again, and only the newest are kept', async () => {
  const folder = await scratchFolder();
  const schedule = {
    WATCHFLOOR_BACKUP_FOLDER: folder,
    WATCHFLOOR_BACKUP_HOURS: '6',
    WATCHFLOOR_BACKUP_KEEP: '2',
  };
  const config = readConfig({ ...(await emptyInstallation()), ...schedule });
  const replica = await openPlatform(config);
  onTestFinished(() => closePlatform(replica));
  const earlier = ['by-hand.backup', 'scheduled-20010101T000000Z.backup'];
  for (const name of earlier) writeFileSync(join(folder, name), '');
  async function filesAfter(hours) {
    advanceClock(hours * HOUR);
    await Promise.all([runDueBackup(replica), runDueBackup(replica)]);
    return readdirSync(folder).sort();
  }

  const stop = new AbortController();
  const stopped = runDueBackup(replica, stop.signal);
  stop.abort();
  await stopped;
  expect(readdirSync(folder).sort()).toEqual(earlier);

  const first = await filesAfter(0);
  expect(first).toEqual([...earlier, expect.any(String)]);
  expect(await filesAfter(5)).toEqual(first);
  const second = await filesAfter(2);
  expect(second).toEqual(['by-hand.backup', first[2], expect.any(String)]);
  await verifyBackup(join(folder, second[2]));
  expect(await replica.db.selectFrom('audit').select('action').execute()).toHaveLength(2);
});
