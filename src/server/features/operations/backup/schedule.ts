import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Db } from '#server/platform/database/engine.ts';
import { exclusively } from '#server/platform/database/engine-of.ts';
import { defineSetting } from '#server/platform/database/settings.ts';
import type { Platform } from '#server/platform/platform.ts';
import { runOwnCommand } from '#server/platform/side-process.ts';
import { HOUR, timestamp } from '#server/platform/time.ts';

const SCHEDULED = /^scheduled-\d{8}T\d{6}Z\.backup$/;
const UNFINISHED = /^scheduled-.*\.partial$/;

/** Also how long other replicas leave a backup to the one that began it. */
const RETRY_MS = HOUR;

const progress = defineSetting('scheduled-backup', { triedAt: '', succeededAt: '' });

export async function runDueBackup({ config, db, log }: Platform): Promise<void> {
  if (!config.backups) return;
  const { folder, everyHours, keep } = config.backups;
  const startedAt = await claim(db, everyHours);
  if (!startedAt) return;

  await mkdir(folder, { recursive: true, mode: 0o700 });
  const path = join(folder, `scheduled-${startedAt.replace(/[-:]|\.\d+/g, '')}.backup`);
  await runOwnCommand(config, 'backup', path);
  await progress.write(db, { triedAt: startedAt, succeededAt: startedAt });
  log.info({ path }, 'Wrote a scheduled backup');
  await removeOld(folder, keep);
}

/** The time of the claim, or null when no backup is due or another replica has it in hand. */
function claim(db: Db, everyHours: number): Promise<string | null> {
  return exclusively(db, 'scheduled-backup', async (trx) => {
    const { triedAt, succeededAt } = await progress.read(trx);
    if (succeededAt > timestamp(-everyHours * HOUR) || triedAt > timestamp(-RETRY_MS)) return null;
    const now = timestamp();
    await progress.write(trx, { triedAt: now, succeededAt });
    return now;
  });
}

async function removeOld(folder: string, keep: number): Promise<void> {
  const names = (await readdir(folder)).sort();
  const surplus = names.filter((name) => SCHEDULED.test(name)).slice(0, -keep);
  const unfinished = names.filter((name) => UNFINISHED.test(name));
  for (const name of [...surplus, ...unfinished]) await rm(join(folder, name), { force: true });
}
