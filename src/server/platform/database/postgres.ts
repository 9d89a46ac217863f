import { sql } from 'kysely';
import type { Engine } from './engine.ts';
import { postgresCatalogue } from './postgres-catalogue.ts';
import { isGram, rowsLike, withUnindexedRows } from './search-text.ts';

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

  rowsContaining(table, needle) {
    if (!isGram(needle)) return rowsLike(table, needle);
    const indexed = sql`select seq from ${sql.table(table)} where string_to_array(grams, ' ') @> array[${needle}::text]`;
    return withUnindexedRows(table, needle, indexed);
  },

  isSlowToRead: () => Promise.resolve(false),

  jsonField(column, field) {
    // One escaped NUL anywhere would make the whole document unreadable as JSON.
    const document = sql`replace(${sql.ref(column)}, ${'\\u0000'}, ${'\\ufffd'})::json`;
    return sql`(${document} ->> ${field}::text)`;
  },

  async lock(trx, name) {
    await sql`select pg_advisory_xact_lock(hashtext(${name}))`.execute(trx);
  },

  // Autovacuum reclaims deleted rows; the server's files and its log are the operator's.
  scrub: () => Promise.resolve(true),
  wipeDeletedText: () => Promise.resolve(),
};
