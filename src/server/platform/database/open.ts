import { Kysely, sql } from 'kysely';
import type { Config } from '../config/config.ts';
import { privateFile } from '../data-folder.ts';
import type { Log } from '../log.ts';
import { reasonOf } from '../refusal.ts';
import { writeBackup } from './backup/write-backup.ts';
import type { Db } from './engine.ts';
import { atOneMoment } from './engine-of.ts';
import { migrate } from './migrate.ts';
import { noteFailure } from './outage.ts';
import { sqliteDialect } from './sqlite-dialect.ts';

export const SQLITE_FILE = 'watchfloor.sqlite';

export async function openDatabase(config: Config, log: Log): Promise<Db> {
  // The migration holds the write lock and has changed nothing yet, so a snapshot shows the data as it was.
  async function backUp(next: string): Promise<void> {
    const path = privateFile(config.dataFolder, `before-${next}.backup`);
    await atOneMoment(db, (snapshot) => writeBackup(snapshot, path));
    log.info({ path }, 'Backed up the data before migrating it');
  }

  const db = await connect(config, log);
  try {
    await migrate(db, config.databaseUrl ? undefined : backUp);
    return db;
  } catch (cause) {
    await db.destroy();
    throw notOpened(config, cause);
  }
}

/** Opens the database as it is, without migrating it. */
export async function connect(config: Config, log: Log): Promise<Db> {
  try {
    const dialect = config.databaseUrl
      ? (await import('./postgres-dialect.ts')).postgresDialect(config.databaseUrl, log)
      : sqliteDialect(privateFile(config.dataFolder, SQLITE_FILE));
    const db: Db = new Kysely({
      dialect,
      log(event) {
        if (event.level === 'error') noteFailure(db, event.error);
      },
    });
    await sql`select 1`.execute(db);
    return db;
  } catch (cause) {
    throw notOpened(config, cause);
  }
}

/** Where the database is, for messages: "The database in ./data". */
export function placeOf(config: Config): string {
  return config.databaseUrl ? 'at DATABASE_URL' : `in ${config.dataFolder}`;
}

function notOpened(config: Config, cause: unknown): Error {
  return new Error(`The database ${placeOf(config)} could not be opened: ${reasonOf(cause)}`, { cause });
}
