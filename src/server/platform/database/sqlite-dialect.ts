import { closeSync, openSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { type Dialect, type SqliteDatabase, SqliteDialect, sql } from 'kysely';
import type { Db } from './engine.ts';

const CACHED_STATEMENTS = 300;
const BUSY_TIMEOUT_MS = 10_000;

export function sqliteDialect(path: string): Dialect {
  // SQLite gives its write-ahead log the permissions of this file.
  closeSync(openSync(path, 'a', 0o600));
  const database = new Sqlite(path, { timeout: BUSY_TIMEOUT_MS });
  database.pragma('journal_mode = WAL');
  database.pragma('synchronous = FULL');
  database.pragma('foreign_keys = ON');
  database.pragma('secure_delete = ON');
  database.pragma('temp_store = MEMORY');
  return new SqliteDialect({ database: withStatementCache(database) });
}

function withStatementCache(database: Sqlite.Database): SqliteDatabase {
  const statements = new Map<string, Sqlite.Statement>();
  return {
    close: () => database.close(),
    prepare(text) {
      // SQLite rolls back by itself when the disk is full, and a second rollback's error would hide that cause.
      if (text === 'rollback' && !database.inTransaction) return database.prepare('select 1');
      if (statements.size >= CACHED_STATEMENTS) statements.clear();
      // A deferred transaction fails at its first write if another process wrote since its first read.
      const statement = statements.get(text) ?? database.prepare(text === 'begin' ? 'begin immediate' : text);
      statements.set(text, statement);
      return statement;
    },
  };
}

/** Waiting for a backup's snapshot would stall the server, so a backup scrubs when it has finished. */
export function emptyWriteAheadLog(db: Db): Promise<void> {
  return db.connection().execute(async (connection) => {
    await sql`pragma busy_timeout = 50`.execute(connection);
    try {
      await sql`pragma wal_checkpoint(truncate)`.execute(connection);
    } finally {
      await sql`pragma busy_timeout = ${sql.lit(BUSY_TIMEOUT_MS)}`.execute(connection);
    }
  });
}
