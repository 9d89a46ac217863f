import { type CompiledQuery, type Dialect, Kysely, sql } from 'kysely';
import type { Config } from '../config/config.ts';
import { privateFile } from '../data-folder.ts';
import type { Log } from '../log.ts';
import { reasonOf } from '../refusal.ts';
import { writeBackup } from './backup/write-backup.ts';
import type { Db } from './engine.ts';
import { noteFailure } from './health.ts';
import { migrate } from './migrate.ts';
import { postgresDialect } from './postgres-dialect.ts';
import { sqliteDialect } from './sqlite-dialect.ts';

export const SQLITE_FILE = 'watchfloor.sqlite';

export async function openDatabase(config: Config, log: Log): Promise<Db> {
  async function backUp(trx: Db, next: string): Promise<void> {
    const path = privateFile(config.dataFolder, `before-${next}.backup`);
    await writeBackup(trx, path);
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
      ? postgresDialect(config.databaseUrl, log)
      : sqliteDialect(privateFile(config.dataFolder, SQLITE_FILE));
    const db: Db = new Kysely({
      dialect: withoutNul(dialect),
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

/** Follows "the database" in a sentence. */
export function placeOf(config: Config): string {
  return config.databaseUrl ? 'at DATABASE_URL' : `in ${config.dataFolder}`;
}

function notOpened(config: Config, cause: unknown): Error {
  return new Error(`The database ${placeOf(config)} could not be opened: ${reasonOf(cause)}`, { cause });
}

/**
 * PostgreSQL refuses NUL in text and SQLite's text functions stop at it, so it is bound as U+FFFD.
 * Documents are stored as JSON, where it is escaped, and so keep theirs.
 */
function withoutNul(dialect: Dialect): Dialect {
  return {
    createAdapter: () => dialect.createAdapter(),
    createDriver: () => dialect.createDriver(),
    createIntrospector: (db) => dialect.createIntrospector(db),
    createQueryCompiler() {
      const compiler = dialect.createQueryCompiler();
      return {
        compileQuery(node, queryId): CompiledQuery {
          const query = compiler.compileQuery(node, queryId);
          return { ...query, parameters: query.parameters.map(replaceNul) };
        },
      };
    },
  };
}

function replaceNul(value: unknown): unknown {
  return typeof value === 'string' ? value.replaceAll('\0', '\uFFFD') : value;
}
