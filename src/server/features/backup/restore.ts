import { statSync } from 'node:fs';
import { audit } from '#server/platform/audit.ts';
import type { Config } from '#server/platform/config/config.ts';
import { loadBackup } from '#server/platform/database/backup/load-backup.ts';
import { verifyBackup } from '#server/platform/database/backup/read-backup.ts';
import { engineOf, exclusively } from '#server/platform/database/engine-of.ts';
import { connect, placeOf } from '#server/platform/database/open.ts';
import { createLog } from '#server/platform/log.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { findUnreadable, type Unreadable } from './unreadable.ts';

export interface Restored {
  createdAt: string;
  unreadable: Unreadable;
  /** Tables that are not Watchfloor's, and were not restored. */
  foreignTables: string[];
}

/** All or nothing. The file is checked before the database is so much as opened. */
export async function restore(config: Config, path: string): Promise<Restored> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) {
    throw new Refusal('not-found', `There is no file ${path}.`);
  }
  const header = await verifyBackup(path);

  const db = await connect(config, createLog(config.logLevel));
  try {
    return await exclusively(db, 'migrations', async (trx) => {
      if ((await engineOf(trx).tables(trx)).length > 0) {
        throw new Refusal(
          'conflict',
          `The database ${placeOf(config)} is not empty. Restore into a new data folder or a new PostgreSQL database, before a server first starts on it.`,
        );
      }
      const foreignTables = await loadBackup(trx, path, header);
      await audit(trx, {
        area: 'import',
        action: `Restored the backup of ${header.createdAt}`,
        target: path,
      });
      return { createdAt: header.createdAt, foreignTables, unreadable: await findUnreadable(trx, config) };
    });
  } finally {
    await db.destroy();
  }
}
