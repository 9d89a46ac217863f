import { sql } from 'kysely';
import type { Db, SearchTable } from '../engine.ts';
import { engineOf } from '../engine-of.ts';
import { sqlite } from '../sqlite.ts';
import { key, required } from './columns.ts';

/** Indexes needles of one or two characters, and wipes SQLite's indexes after a deletion instead of at every edit. */
export async function reviseSearch(db: Db): Promise<void> {
  await db.schema
    .createTable('search_wipes')
    .addColumn('name', 'text', key)
    .addColumn('deleted', 'integer', required)
    .addColumn('merged', 'integer', required)
    .execute();

  for (const table of ['article_search', 'feed_search'] as const) {
    const statements = [
      `alter table ${table} add column grams text`,
      `create index ${table}_without_grams on ${table} (seq) where grams is null`,
      ...(engineOf(db) === sqlite
        ? onSqlite(table)
        : [`create index ${table}_grams on ${table} using gin (string_to_array(grams, ' '))`]),
    ];
    for (const statement of statements) await sql.raw(statement).execute(db);
  }
}

function onSqlite(table: SearchTable): string[] {
  const [index, grams] = [`${table}_index`, `${table}_grams`];
  const addText = `insert into ${index} (rowid, text) values (new.seq, new.text);`;
  const removeText = `insert into ${index} (${index}, rowid, text) values ('delete', old.seq, old.text);`;
  const addGrams = `insert into ${grams} (rowid, grams) select new.seq, new.grams where new.grams is not null;`;
  const removeGrams = `insert into ${grams} (${grams}, rowid, grams) select 'delete', old.seq, old.grams where old.grams is not null;`;
  const noteDeletion = `insert into search_wipes values ('${table}', 1, 0) on conflict do update set deleted = deleted + 1;`;
  // Every ASCII sign, so that only a space separates two grams. Each kind of quote is doubled to escape it.
  const signs = '!""#$%&\'\'()*+,-./:;<=>?@[\\]^_`{|}~';
  return [
    `create virtual table ${grams} using fts5 (
      grams, content = '${table}', content_rowid = 'seq', tokenize = "ascii tokenchars '${signs}'", detail = none, columnsize = 0
    )`,
    `insert into ${index} (${index}, rank) values ('secure-delete', 0)`,
    // With a higher number, the 'merge' command can find nothing to do while a merge is still unfinished.
    ...[index, grams].map((name) => `insert into ${name} (${name}, rank) values ('usermerge', 2)`),
    `drop trigger ${table}_changed`,
    `create trigger ${table}_changed after update on ${table} when old.text <> new.text begin ${removeText} ${addText} end`,
    `create trigger ${grams}_added after insert on ${table} begin ${addGrams} end`,
    `create trigger ${grams}_changed after update on ${table} when old.grams is not new.grams begin ${removeGrams} ${addGrams} end`,
    `create trigger ${grams}_removed after delete on ${table} begin ${removeGrams} ${noteDeletion} end`,
  ];
}
