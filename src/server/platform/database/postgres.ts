import { type RawBuilder, sql } from 'kysely';
import type { Catalogue, Engine, StoredTable } from './engine.ts';
import { isGram, rowsLike, withUnindexedRows } from './search-text.ts';

const ROWS_PER_FETCH = 200;

const postgresCatalogue: Catalogue = {
  async tables(db) {
    const { rows } = await sql<StoredTable>`
      select relname as name,
        array(
          select attname::text from pg_attribute
          where attrelid = list.oid and attnum > 0 and not attisdropped order by attnum
        ) as columns,
        array(
          select parent.relname::text from pg_constraint join pg_class parent on parent.oid = confrelid
          where conrelid = list.oid
        ) as parents,
        pg_sequence_last_value(${sequenceOf(sql`list.oid`)}) as "lastSerial"
      from pg_class list
      where relkind = 'r'
        and relnamespace = (select oid from pg_namespace where nspname = current_schema())
        and not exists (select from pg_depend where objid = list.oid and deptype = 'e')
      order by relname`.execute(db);
    return rows;
  },

  async *rows(snapshot, table) {
    await sql`declare backup no scroll cursor for select * from ${sql.table(table)}`.execute(snapshot);
    let size = 1;
    while (true) {
      const { rows } = await sql<Record<string, unknown>>`fetch ${sql.lit(size)} from backup`.execute(
        snapshot,
      );
      if (!rows[0]) break;
      yield* rows;
      // A row with bytes holds a whole attachment, so those are fetched one at a time.
      if (!Object.values(rows[0]).some(Buffer.isBuffer)) size = ROWS_PER_FETCH;
    }
    await sql`close backup`.execute(snapshot);
  },

  async setLastSerial(trx, table, last) {
    await sql`select setval(${sequenceOf(sql`quote_ident(${table})::regclass`)}, ${last})`.execute(trx);
  },

  async dropTables(trx, tables) {
    await sql`drop table ${sql.join(tables.map((table) => sql.table(table)))}`.execute(trx);
    // The function of an append-only table's trigger is not dropped with the table.
    for (const table of tables) await sql`drop function if exists ${sql.id(`${table}_refusal`)}`.execute(trx);
  },

  async allowLongWork(trx) {
    await sql`set local lock_timeout = 0; set local idle_in_transaction_session_timeout = '10min'`.execute(
      trx,
    );
  },
};

function sequenceOf(table: RawBuilder<unknown>): RawBuilder<unknown> {
  return sql`(
    select pg_get_serial_sequence(attrelid::regclass::text, attname)::regclass
    from pg_attribute where attrelid = ${table} and attidentity <> ''
  )`;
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

  rowsContaining(table, needle) {
    if (!isGram(needle)) return rowsLike(table, needle);
    const indexed = sql`select seq from ${sql.table(table)} where string_to_array(grams, ' ') @> array[${needle}::text]`;
    return withUnindexedRows(table, needle, indexed);
  },

  passagesHolding(groups, isLastFirst) {
    // A planner that sees a common word splits the words of every passage, which is ten times slower than the index.
    const conditions = groups.map((words) => sql`string_to_array(words, ' ') && (select ${words}::text[])`);
    const order = isLastFirst ? sql`order by seq desc` : sql``;
    // An outer limit would tempt it to do the same, so the offset hides that from it.
    return sql`(select seq, "entrySeq", words from passages where ${sql.join(conditions, sql` and `)} ${order} offset 0)`;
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
  compactIndex: () => Promise.resolve(),
};
