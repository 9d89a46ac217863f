import { closeSync, openSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { type Dialect, type SqliteDatabase, SqliteDialect, sql } from 'kysely';
import type { Engine } from './engine.ts';
import { rowsLike } from './like-pattern.ts';
import { sqliteCatalogue } from './sqlite-catalogue.ts';

const CACHED_STATEMENTS = 300;
const TRIGRAM = 3;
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

export const sqlite: Engine = {
  ...sqliteCatalogue,

  serialKey: (column) => column.primaryKey().autoIncrement(),

  async createSubstringIndex(db, table) {
    const index = `${table}_index`;
    const add = `insert into ${index} (rowid, text) values (new.seq, new.text);`;
    const remove = `insert into ${index} (${index}, rowid, text) values ('delete', old.seq, old.text);`;
    const statements = [
      `create virtual table ${index} using fts5 (
        text, content = '${table}', content_rowid = 'seq', tokenize = 'trigram case_sensitive 1', columnsize = 0
      )`,
      `insert into ${index} (${index}, rank) values ('secure-delete', 1)`,
      `create trigger ${table}_added after insert on ${table} begin ${add} end`,
      `create trigger ${table}_changed after update on ${table} begin ${remove} ${add} end`,
      `create trigger ${table}_removed after delete on ${table} begin ${remove} end`,
    ];
    for (const statement of statements) await sql.raw(statement).execute(db);
  },

  async makeAppendOnly(db, table) {
    for (const change of ['update', 'delete']) {
      const refusal = `select raise(abort, '${table} is append-only');`;
      await sql
        .raw(`create trigger ${table}_no_${change} before ${change} on ${table} begin ${refusal} end`)
        .execute(db);
    }
  },

  rowsContaining(table, needle) {
    if ([...needle].length < TRIGRAM) return rowsLike(table, needle);
    const index = sql.table(`${table}_index`);
    const phrase = `"${needle.replaceAll('"', '""')}"`;
    return sql<number>`(select rowid from ${index} where ${index} match ${phrase})`;
  },

  jsonField: (column, field) => sql`(${sql.ref(column)} ->> ${field})`,

  // Every transaction holds the one write lock already.
  lock: () => Promise.resolve(),

  // Waiting for a backup's snapshot would stall the server, so a backup scrubs when it has finished.
  scrub: (db) =>
    db.connection().execute(async (connection) => {
      await sql`pragma busy_timeout = 50`.execute(connection);
      try {
        await sql`pragma wal_checkpoint(truncate)`.execute(connection);
      } finally {
        await sql`pragma busy_timeout = ${sql.lit(BUSY_TIMEOUT_MS)}`.execute(connection);
      }
    }),
};
