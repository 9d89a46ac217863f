import { type Dialect, PostgresDialect } from 'kysely';
import pg from 'pg';
import type { Log } from '../log.ts';

export function postgresDialect(connectionString: string, log: Log): Dialect {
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
  return new PostgresDialect({ pool });
}
