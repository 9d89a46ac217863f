import { type Dialect, PostgresAdapter, PostgresIntrospector, PostgresQueryCompiler } from 'kysely';
import pg from 'pg';
import type { Log } from '../log.ts';
import { MINUTE, SECOND } from '../time.ts';
import { createDriver, type Pool } from './driver.ts';

interface PoolKind {
  begin: string;
  size: number;
  /** How long to wait for a connection, whether a free or a new one. */
  waitMs: number;
  settings: Record<string, string>;
}

/** Compiling a query to machine code pays off only in long reports, and delays a request's query. */
const NO_JIT = { jit: 'off' };

const READS: PoolKind = {
  begin: 'begin isolation level repeatable read read only',
  size: 10,
  waitMs: 10 * SECOND,
  // A snapshot keeps no writer waiting, and a backup's is idle while its file is written.
  settings: { ...NO_JIT, idle_in_transaction_session_timeout: '10min' },
};

/** PostgreSQL ends a paused replica's transaction before the writes that wait for its locks give up. */
const WRITES: PoolKind = {
  begin: 'begin',
  size: 5,
  waitMs: 30 * SECOND,
  settings: { ...NO_JIT, idle_in_transaction_session_timeout: '15s', lock_timeout: '30s' },
};

/** How long closing waits for a pool's connections. A database that has fallen silent never ends them. */
const END_WITHIN_MS = 3 * SECOND;

/** Sent as a statement, since poolers refuse such start-up parameters. One given in `DATABASE_URL` stays. */
const APPLY_SETTINGS = `
  select set_config(name, value, false) from json_each_text($1) join pg_settings on name = key
  where source <> 'client'`;

export function postgresDialect(connectionString: string, log: Log): Dialect {
  return {
    createAdapter: () => new PostgresAdapter(),
    createIntrospector: (db) => new PostgresIntrospector(db),
    createQueryCompiler: () => new PostgresQueryCompiler(),
    createDriver: () =>
      createDriver({
        reads: createPool(connectionString, log, READS),
        writes: createPool(connectionString, log, WRITES),
      }),
  };
}

function createPool(connectionString: string, log: Log, { begin, size, waitMs, settings }: PoolKind): Pool {
  // Counts and sums arrive as text otherwise, and ours are far below 2^53.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);

  const pool = new pg.Pool({
    connectionString,
    types,
    max: size,
    connectionTimeoutMillis: waitMs,
    // A new connection's first queries are slow, so those that a burst opened are kept for the next.
    idleTimeoutMillis: 5 * MINUTE,
    onConnect: (client) => client.query(APPLY_SETTINGS, [settings]),
    // Without it, a query on a connection that the network has dropped silently waits for ever.
    keepAlive: true,
    keepAliveInitialDelayMillis: 10 * SECOND,
  });
  // An 'error' event without a listener ends the process, whether the connection is idle or in use.
  pool.on('error', (err) => log.warn({ err }, 'A database connection was lost'));
  pool.on('connect', (client) => client.on('error', (err) => log.debug({ err }, 'A connection failed')));
  const open = new Set<pg.PoolClient>();
  pool.on('connect', (client) => open.add(client));
  pool.on('remove', (client) => open.delete(client));
  return {
    begin,
    async acquire() {
      const client = await pool.connect();
      return {
        async run({ sql, parameters }) {
          const { command, rows, rowCount } = await client.query(sql, parameters);
          if (sql === 'commit' && command === 'ROLLBACK') {
            throw new Error('The transaction was rolled back, since one of its statements had failed.');
          }
          return { rows, numAffectedRows: BigInt(rowCount ?? 0) };
        },
        release: () => client.release(),
      };
    },
    async close() {
      await pool.end();
      const overdue = setTimeout(() => {
        for (const client of open) client.connection.stream.destroy();
      }, END_WITHIN_MS);
      // The pool only asks the connections to end, and each keeps its locks until it has.
      while (open.size > 0) await new Promise((resolve) => pool.once('remove', resolve));
      clearTimeout(overdue);
    },
  };
}
