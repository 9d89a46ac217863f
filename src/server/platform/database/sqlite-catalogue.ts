import { sql } from 'kysely';
import type { Catalogue, Db } from './engine.ts';
import { fromJson } from './rows.ts';

export const sqliteCatalogue: Catalogue = {
  async tables(db) {
    const { rows } = await sql<{ name: string; columns: string; parents: string }>`
      select name,
        (select json_group_array(name) from pragma_table_info(list.name)) as columns,
        (select json_group_array("table") from pragma_foreign_key_list(list.name)) as parents
      from pragma_table_list as list where schema = 'main' and type = 'table' order by name`.execute(db);
    const serials = rows.some(({ name }) => name === 'sqlite_sequence') ? await lastSerials(db) : undefined;
    return rows
      .filter(({ name }) => !name.startsWith('sqlite_'))
      .map(({ name, columns, parents }) => ({
        name,
        columns: fromJson<string[]>(columns),
        parents: fromJson<string[]>(parents),
        lastSerial: serials?.get(name) ?? null,
      }));
  },

  rows: (snapshot, table) => snapshot.selectFrom(sql.table(table).as('stored')).selectAll().stream(),

  async setLastSerial(trx, table, last) {
    await sql`delete from sqlite_sequence where name = ${table}`.execute(trx);
    await sql`insert into sqlite_sequence values (${table}, cast(${last} as integer))`.execute(trx);
  },

  async dropTables(trx, tables) {
    for (const table of tables) {
      // Each search index is a table of its own.
      for (const index of ['index', 'grams'])
        await trx.schema.dropTable(`${table}_${index}`).ifExists().execute();
      await trx.schema.dropTable(table).execute();
    }
  },

  allowLongWork: () => Promise.resolve(),
};

async function lastSerials(db: Db): Promise<Map<string, number>> {
  const { rows } = await sql<{ name: string; seq: number }>`select * from sqlite_sequence`.execute(db);
  return new Map(rows.map(({ name, seq }) => [name, seq]));
}
