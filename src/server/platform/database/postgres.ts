import { type Dialect, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import type { Log } from '../log.ts';
import type { Engine } from './engine.ts';
import { rowsLike } from './like-pattern.ts';
import { postgresCatalogue } from './postgres-catalogue.ts';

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

export const postgres: Engine = {
  ...postgresCatalogue,

  serialKey: (column) => column.primaryKey().generatedByDefaultAsIdentity(),

  async createSubstringIndex(db, table) {
    await sql`create extension if not exists pg_trgm`.execute(db);
    await db.schema
      .createIndex(`${table}_index`)
      .on(table)
      .using('gin')
      .expression(sql`text gin_trgm_ops`)
      .execute();
  },

  async makeAppendOnly(db, table) {
    const statements = [
      `create function ${table}_refusal() returns trigger language plpgsql as $$ begin raise '${table} is append-only'; end $$`,
      `create trigger ${table}_no_change before update or delete or truncate on ${table} execute function ${table}_refusal()`,
    ];
    for (const statement of statements) await sql.raw(statement).execute(db);
  },

  rowsContaining: rowsLike,

  jsonField(column, field) {
    // One escaped NUL anywhere would make the whole document unreadable as JSON.
    const document = sql`replace(${sql.ref(column)}, ${'\\u0000'}, ${'\\ufffd'})::json`;
    return sql`(${document} ->> ${field}::text)`;
  },

  async lock(trx, name) {
    await sql`select pg_advisory_xact_lock(hashtext(${name}))`.execute(trx);
  },

  // Autovacuum reclaims deleted rows; the server's files and its log are the operator's.
  scrub: () => Promise.resolve(),
};
