import { type Dialect, PostgresAdapter, PostgresIntrospector, PostgresQueryCompiler } from 'kysely';
import pg from 'pg';
import type { Log } from '../log.ts';
import { createDriver, type Pool } from './driver.ts';

export function postgresDialect(connectionString: string, log: Log): Dialect {
  return {
    createAdapter: () => new PostgresAdapter(),
    createIntrospector: (db) => new PostgresIntrospector(db),
    createQueryCompiler: () => new PostgresQueryCompiler(),
    createDriver: () =>
      createDriver({
        reads: createPool(connectionString, log, 'begin isolation level repeatable read read only'),
        writes: createPool(connectionString, log, 'begin'),
      }),
  };
}

function createPool(connectionString: string, log: Log, begin: string): Pool {
  // Counts and sums arrive as text otherwise, and ours are far below 2^53.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);

  const pool = new pg.Pool({
    connectionString,
    types,
    connectionTimeoutMillis: 10_000,
    // Without it, a query on a connection that the network has dropped silently waits for ever.
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  });
  // An 'error' event that nobody hears ends the process, whether the connection is idle or in use.
  pool.on('error', (err) => log.warn({ err }, 'A database connection was lost'));
  pool.on('connect', (client) => client.on('error', (err) => log.debug({ err }, 'A connection failed')));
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
    close: () => pool.end(),
  };
}
