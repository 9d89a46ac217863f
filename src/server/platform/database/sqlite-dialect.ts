import { closeSync, openSync } from 'node:fs';
import {
  type Dialect,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
  sql,
} from 'kysely';
import { SECOND } from '../time.ts';
import { type Connection, createDriver, type Pool, type Statement } from './driver.ts';
import type { Db } from './engine.ts';
import { BUSY_TIMEOUT_MS, type Outcome, openSqlite, type SqliteConnection } from './sqlite-connection.js';
import { type SqliteThread, startThread } from './sqlite-thread.ts';

const IDLE_READERS = 2;

/** A thread takes 10 MB, so the one for slow reads ends when it has had none for this long. */
const SLOW_READER_IDLE_MS = 10 * SECOND;

/** Writers wait while a checkpoint waits for readers, so it tries briefly, several times. */
const CHECKPOINT = { waitMs: 50, attempts: 5 };

/** Writes and transactions run on a worker thread. Other reads run on this one, and see what is committed. */
export function sqliteDialect(path: string): Dialect {
  // SQLite gives its write-ahead log the permissions of this file.
  closeSync(openSync(path, 'a', 0o600));
  return {
    createAdapter: () => new SqliteAdapter(),
    createIntrospector: (db) => new SqliteIntrospector(db),
    createQueryCompiler: () => new SqliteQueryCompiler(),
    createDriver: () =>
      createDriver({
        reads: readerPool(path),
        slowReads: threadPool(path, true),
        writes: threadPool(path, false),
      }),
  };
}

/** Opens another connection when all are taken, as by snapshots, so no read waits for another. */
function readerPool(path: string): Pool {
  const idle: SqliteConnection[] = [];
  let maxIdle = IDLE_READERS;
  return {
    begin: 'begin deferred',
    async acquire() {
      const connection = idle.pop() ?? openSqlite(path, true);
      return {
        run: async (statement) => resultOf(connection.run(statement)),
        *iterate(statement) {
          for (const outcome of connection.iterate(statement)) yield resultOf(outcome);
        },
        release: () => (idle.length < maxIdle ? idle.push(connection) : connection.close()),
      };
    },
    async close() {
      maxIdle = 0;
      for (const connection of idle.splice(0)) connection.close();
    },
  };
}

/** One connection on a thread of its own, lent in the order of asking. A thread that has ended is replaced. */
function threadPool(path: string, readOnly: boolean): Pool {
  let thread: SqliteThread | undefined;
  let queue = Promise.resolve();
  let idleTimer: NodeJS.Timeout | undefined;

  /** Resolves, once all earlier turns have ended, with the function that ends this one. */
  function takeTurn(): Promise<() => void> {
    return new Promise((begin) => {
      queue = queue.then(() => new Promise((end) => begin(end)));
    });
  }

  async function close(): Promise<void> {
    const endTurn = await takeTurn();
    clearTimeout(idleTimer);
    await thread?.close();
    endTurn();
  }

  return {
    // A deferred transaction fails at its first write if another process wrote since its first read.
    begin: 'begin immediate',
    async acquire() {
      const endTurn = await takeTurn();
      clearTimeout(idleTimer);
      try {
        if (!thread || thread.hasEnded()) thread = startThread(path, readOnly);
      } catch (error) {
        endTurn();
        throw error;
      }
      return {
        run: runnerOn(thread),
        release() {
          if (readOnly) idleTimer = setTimeout(close, SLOW_READER_IDLE_MS).unref();
          endTurn();
        },
      };
    },
    close,
  };
}

/**
 * SQLite rolls a transaction back by itself when the disk is full, and so does a thread that ends. Each later
 * statement would then commit on its own, so they fail with that cause instead.
 */
function runnerOn(thread: SqliteThread): Connection['run'] {
  let hasBegun = false;
  let rolledBackBy: Error | undefined;
  return async <Row>(statement: Statement): Promise<QueryResult<Row>> => {
    if (rolledBackBy && statement.sql === 'rollback') return { rows: [] };
    if (rolledBackBy) throw rolledBackBy;
    const reply = await thread.ask(statement);
    if ('rows' in reply) {
      hasBegun ||= statement.sql.startsWith('begin');
      return resultOf(reply);
    }
    const error = Object.assign(new Error(reply.message), { code: reply.code });
    if (hasBegun && !reply.inTransaction) rolledBackBy = error;
    throw error;
  };
}

function resultOf<Row>({ columns, rows, changes }: Outcome): QueryResult<Row> {
  return {
    rows: rows.map((values) => rowOf<Row>(columns, values)),
    numAffectedRows: changes === undefined ? undefined : BigInt(changes),
  };
}

/** The driver's own row objects are slower to make, to read and to pass between threads. */
function rowOf<Row>(columns: string[], values: unknown[]): Row {
  const row: Record<string, unknown> = {};
  columns.forEach((column, index) => {
    const value = values[index];
    row[column] = value instanceof Uint8Array ? Buffer.from(value.buffer) : value;
  });
  return row as Row;
}

/** The log holds old copies of changed pages. Returns false if a long read, such as a backup, still needs them. */
export async function emptyWriteAheadLog(db: Db): Promise<boolean> {
  for (let attempt = 0; attempt < CHECKPOINT.attempts; attempt++) if (await checkpoint(db)) return true;
  return false;
}

function checkpoint(db: Db): Promise<boolean> {
  return db.connection().execute(async (writer) => {
    await sql`pragma busy_timeout = ${sql.lit(CHECKPOINT.waitMs)}`.execute(writer);
    try {
      const { rows } = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(writer);
      return rows[0]?.busy === 0;
    } finally {
      await sql`pragma busy_timeout = ${sql.lit(BUSY_TIMEOUT_MS)}`.execute(writer);
    }
  });
}
