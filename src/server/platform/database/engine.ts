import type { ColumnDefinitionBuilder, Expression, Kysely, RawBuilder, Selectable } from 'kysely';
import type { Tables } from './tables/tables.ts';

/** The database, or a transaction on it. */
export type Db = Kysely<Tables>;

/** A table of folded texts, indexed so that any part of one can be found. */
export type SearchTable = Extract<keyof Tables, `${string}_search`>;

/** A table as the database itself describes it. */
export interface StoredTable {
  name: string;
  columns: string[];
  /** The tables that its foreign keys refer to. */
  parents: string[];
  /** The highest number that its self-numbering key has given out, deleted rows included. */
  lastSerial: number | null;
}

/** Reads and fills tables without knowing them, for backups. */
export interface Catalogue {
  /** Without what an index or an extension keeps for itself. */
  tables(db: Db): Promise<StoredTable[]>;
  /** Every row, a few in memory at a time. It needs a snapshot or a transaction. */
  rows(snapshot: Db, table: string): AsyncIterable<Record<string, unknown>>;
  setLastSerial(trx: Db, table: string, last: number): Promise<void>;
  /** With the indexes and triggers that were made for them. */
  dropTables(trx: Db, tables: string[]): Promise<void>;
  /** Lets this transaction wait for locks, and pause between statements, far longer than a request's may. */
  allowLongWork(trx: Db): Promise<void>;
}

/** Everything that differs between SQLite and PostgreSQL. All other SQL is written once. */
export interface Engine extends Catalogue {
  /** Makes an integer column the self-numbering primary key. Numbers are never reused. */
  serialKey(column: ColumnDefinitionBuilder): ColumnDefinitionBuilder;
  createSubstringIndex(db: Db, table: SearchTable): Promise<void>;
  /** The database itself then refuses to change or delete a row of the table. */
  makeAppendOnly(db: Db, table: 'audit'): Promise<void>;
  /** Selects the `seq` of each row whose text holds the already folded needle. */
  rowsContaining(table: SearchTable, needle: string): Expression<number>;
  /**
   * The passages that hold a word of every group, as a table with their `seq`, `entrySeq` and `words`.
   * A query that orders them by descending `seq` says `isLastFirst`, so that it can stop at its limit.
   */
  passagesHolding(
    groups: string[][],
    isLastFirst?: boolean,
  ): RawBuilder<Omit<Selectable<Tables['passages']>, 'parts'>>;
  /** Whether so many rows hold the needle that reading them would hold up the thread that answers requests. */
  isSlowToRead(db: Db, table: SearchTable, needle: string): Promise<boolean>;
  /** A top-level text field of a JSON column. Comparing it uses no index. */
  jsonField(column: string, field: string): Expression<string | null>;
  /** Other transactions that ask for the same name wait until this one ends. */
  lock(trx: Db, name: string): Promise<void>;
  /** Removes what traces it can of deleted rows, except from the search indexes. Answers false if it should be tried again. */
  scrub(db: Db): Promise<boolean>;
  /** If a row was deleted since the last wipe, removes every old text from the table's indexes. It rewrites them, in slices. */
  wipeDeletedText(db: Db, table: SearchTable | 'passages', stopping?: AbortSignal): Promise<void>;
  /** Rewrites the table's substring index, in slices, if many writes have made it slower to search. */
  compactIndex(db: Db, table: SearchTable, stopping?: AbortSignal): Promise<void>;
}
