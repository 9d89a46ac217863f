import { Kysely } from 'kysely';
import type { Config } from '../config/config.ts';
import { privateFile } from '../data-folder.ts';
import type { Log } from '../log.ts';
import type { Db } from './engine.ts';
import { migrate } from './migrate.ts';
import { postgresDialect } from './postgres.ts';
import { sqliteDialect } from './sqlite.ts';
import { withoutNul } from './without-nul.ts';

export async function openDatabase(config: Config, log: Log): Promise<Db> {
  let db: Db | undefined;
  try {
    const dialect = config.databaseUrl
      ? postgresDialect(config.databaseUrl, log)
      : sqliteDialect(privateFile(config.dataFolder, 'watchfloor.sqlite'));
    db = new Kysely({ dialect: withoutNul(dialect) });
    await migrate(db);
    return db;
  } catch (cause) {
    await db?.destroy();
    const place = config.databaseUrl ? 'at DATABASE_URL' : `in ${config.dataFolder}`;
    throw new Error(`The database ${place} could not be opened: ${reasonOf(cause)}`, { cause });
  }
}

function reasonOf(error: unknown): string {
  // A name with several addresses fails with one error for each, and no message of its own.
  if (error instanceof AggregateError) return reasonOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
