import { existsSync, statSync } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { audit } from '#server/platform/audit.ts';
import type { Config } from '#server/platform/config/config.ts';
import { readHeader } from '#server/platform/database/backup/read-backup.ts';
import { writeBackup } from '#server/platform/database/backup/write-backup.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { atOneMoment, engineOf, exclusively } from '#server/platform/database/engine-of.ts';
import { connect, placeOf, SQLITE_FILE } from '#server/platform/database/open.ts';
import { defineSetting } from '#server/platform/database/settings.ts';
import { createLog, type Log } from '#server/platform/log.ts';
import type { Platform } from '#server/platform/platform.ts';
import { Refusal, reasonOf } from '#server/platform/refusal.ts';
import { runOwnCommand } from '#server/platform/side-process.ts';
import { HOUR, timestamp } from '#server/platform/time.ts';

/** Migrates nothing, so a newer program may back up the data of an older server that is still running. */
export async function backUp(config: Config, path: string): Promise<void> {
  const noData = new Refusal('not-found', `There is no Watchfloor data ${placeOf(config)} to back up.`);
  if (!config.databaseUrl && !existsSync(join(config.dataFolder, SQLITE_FILE))) throw noData;
  await checkDestination(path);

  const log = createLog(config.logLevel);
  const db = await connect(config, log);
  try {
    if (!(await engineOf(db).tables(db)).some(({ name }) => name === 'migrations')) throw noData;
    await atOneMoment(db, (snapshot) => writeBackup(snapshot, path)).catch((cause: unknown) => {
      throw new Error(`${path} could not be written: ${reasonOf(cause)}`, { cause });
    });
    await finish(db, path, log);
  } finally {
    await db.destroy();
  }
}

async function checkDestination(path: string): Promise<void> {
  if (!existsSync(dirname(path))) throw new Refusal('not-found', `There is no folder ${dirname(path)}.`);
  const existing = statSync(path, { throwIfNoEntry: false });
  if (!existing) return;
  if (existing.isFile() && (existing.size === 0 || (await readHeader(path)))) return;
  throw new Refusal(
    'conflict',
    `${path} exists and is not a backup, so it was not replaced. Name a new file.`,
  );
}

/** A backup is most needed when the database's disk is full, so these writes may fail without failing it. */
async function finish(db: Db, path: string, log: Log): Promise<void> {
  try {
    await audit(db, { area: 'export', action: 'Backed up all data', target: path });
    await engineOf(db).scrub(db);
  } catch (err) {
    log.warn({ err }, 'The backup is complete, but the database could not be written to afterwards');
  }
}

const SCHEDULED = /^scheduled-\d{8}T\d{6}Z\.backup$/;
const UNFINISHED = /^scheduled-.*\.partial$/;

/** Also how long other replicas leave a backup to the one that began it. */
const RETRY_MS = HOUR;

const progress = defineSetting('scheduled-backup', { triedAt: '', succeededAt: '' });

export async function runDueBackup({ config, db, log }: Platform, stopping?: AbortSignal): Promise<void> {
  if (!config.backups) return;
  const { folder, everyHours, keep } = config.backups;
  const startedAt = await claim(db, everyHours);
  if (!startedAt) return;

  await mkdir(folder, { recursive: true, mode: 0o700 });
  const path = join(folder, `scheduled-${startedAt.replace(/[-:]|\.\d+/g, '')}.backup`);
  try {
    await runOwnCommand(config, ['backup', path], stopping);
  } catch (error) {
    if (!stopping?.aborted) throw error;
    // Gives up the claim, so that the next start, or another replica, backs up without waiting an hour.
    return progress.write(db, { ...(await progress.read(db)), triedAt: '' });
  }
  await progress.write(db, { triedAt: startedAt, succeededAt: startedAt });
  log.info({ path }, 'Wrote a scheduled backup');
  await removeOld(folder, keep);
}

/** The time of the claim, or null when no backup is due or another replica is writing it. */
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
