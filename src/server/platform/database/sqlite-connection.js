// JavaScript, so that a worker thread can load it from the source as well, without a TypeScript loader.
import { DatabaseSync } from '@photostructure/sqlite';
import { LRUCache } from 'lru-cache';

/**
 * @typedef {import('./driver.ts').Statement} Statement
 * @typedef {import('@photostructure/sqlite').StatementSyncInstance} Prepared
 * @typedef {{ columns: string[], rows: unknown[][], changes?: number }} Outcome
 * @typedef {{ prepared: Prepared, columns: string[], hasWildcard: boolean, schema?: number }} Cached
 * @typedef {ReturnType<typeof openSqlite>} SqliteConnection
 */

export const BUSY_TIMEOUT_MS = 10_000;

/** A compiled statement takes some fifty bytes for each character of its text. */
const STATEMENT_CACHE = { max: 300, maxSize: 200_000 };

/** The writer's holds what a batch of 1,000 items changes. A larger one makes writes hardly any faster. */
const PAGE_CACHE_KB = { reader: 16_000, writer: 12_000 };

const LARGE_VALUE = 2 ** 16;

/** @param {string} path @param {boolean} readOnly */
export function openSqlite(path, readOnly) {
  const database = new DatabaseSync(path, { timeout: BUSY_TIMEOUT_MS, returnArrays: true });
  database.exec(`
    pragma journal_mode = WAL;
    pragma synchronous = FULL;
    pragma foreign_keys = ON;
    pragma secure_delete = ON;
    pragma temp_store = MEMORY;
    pragma cache_size = -${readOnly ? PAGE_CACHE_KB.reader : PAGE_CACHE_KB.writer};
    pragma query_only = ${readOnly}`);

  /** @type {LRUCache<string, Cached>} */
  const statements = new LRUCache({
    ...STATEMENT_CACHE,
    sizeCalculation: (_statement, sql) => sql.length,
    memoMethod(sql) {
      const prepared = database.prepare(sql);
      return { prepared, columns: columnsOf(prepared), hasWildcard: /[ .]\*/.test(sql) };
    },
  });
  const schemaVersion = database.prepare('pragma schema_version');

  /** What `select *` stands for changes with the schema. @param {Cached} cached */
  function currentColumns(cached) {
    const schema = cached.hasWildcard ? schemaVersion.get()[0] : undefined;
    if (schema !== cached.schema) Object.assign(cached, { schema, columns: columnsOf(cached.prepared) });
    return cached.columns;
  }

  // The driver's iterator doesn't keep its statement from being garbage-collected, and would then crash.
  const iterating = new Set();

  return {
    inTransaction: () => database.isTransaction,

    /** @param {Statement} statement @returns {Outcome} */
    run({ sql, parameters }) {
      const cached = statements.memo(sql);
      const { prepared, columns } = cached;
      try {
        if (columns.length === 0) return { columns, rows: [], changes: prepared.run(...parameters).changes };
        const rows = prepared.all(...parameters);
        return { columns: currentColumns(cached), rows };
      } finally {
        // A statement keeps a copy of its values until others are bound. This binds nulls and runs nothing.
        if (parameters.some(isLarge)) prepared.iterate(...parameters.map(() => null));
      }
    },

    /** One row at a time. @param {Statement} statement @returns {Generator<Outcome>} */
    *iterate({ sql, parameters }) {
      const prepared = database.prepare(sql);
      const columns = columnsOf(prepared);
      iterating.add(prepared);
      try {
        for (const row of prepared.iterate(...parameters)) yield { columns, rows: [row] };
      } finally {
        iterating.delete(prepared);
      }
    },

    close() {
      // The driver really closes only once its statements are garbage-collected, so SQLite's own last
      // checkpoint may never run. A stopped portal's data should all be in the one file.
      if (!readOnly) database.exec('pragma busy_timeout = 0; pragma wal_checkpoint(truncate)');
      database.exec('pragma shrink_memory');
      database.close();
    },
  };
}

/** @param {Prepared} prepared */
function columnsOf(prepared) {
  return prepared.columns().map(({ name }) => name);
}

/** @param {unknown} value */
function isLarge(value) {
  return (typeof value === 'string' || value instanceof Uint8Array) && value.length > LARGE_VALUE;
}
