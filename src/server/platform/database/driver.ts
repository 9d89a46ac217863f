import {
  CompiledQuery,
  type DatabaseConnection,
  type Driver,
  type KyselyPlugin,
  type QueryResult,
  type RootOperationNode,
} from 'kysely';

export interface Statement {
  sql: string;
  parameters: unknown[];
}

export interface Connection {
  run<Row>(statement: Statement): Promise<QueryResult<Row>>;
  /** Without it, a streamed query is read whole. */
  iterate?<Row>(statement: Statement): Iterable<QueryResult<Row>>;
  release(): void;
}

export interface Pool {
  /** The statement that starts a transaction on one of its connections. */
  begin: string;
  acquire(): Promise<Connection>;
  close(): Promise<void>;
}

/** Reads have connections of their own, so that they never queue behind writes that wait for a lock. */
export interface Pools {
  reads: Pool;
  /** For reads marked with `OFF_THREAD`, where others would block the thread that answers requests. */
  slowReads?: Pool;
  writes: Pool;
}

const slowQueries = new WeakSet<RootOperationNode>();

/**
 * `query.withPlugin(OFF_THREAD)` marks a read that is known to be slow, such as a count of a million rows.
 * It changes nothing inside a transaction or a snapshot, whose statements all use one connection.
 */
export const OFF_THREAD: KyselyPlugin = {
  transformQuery({ node }) {
    // A copy, since other queries may be built from the same node.
    const marked = { ...node };
    slowQueries.add(marked);
    return marked;
  },
  transformResult: async ({ result }) => result,
};

/** Kysely takes a connection before it says what for, so the real one is chosen by the first statement. */
class LazyConnection implements DatabaseConnection {
  readonly #pools: Pools;
  #pool?: Pool;
  #connection?: Connection;

  constructor(pools: Pools) {
    this.#pools = pools;
  }

  async begin(readOnly: boolean): Promise<void> {
    this.#pool ??= readOnly ? this.#pools.reads : this.#pools.writes;
    await this.executeQuery(CompiledQuery.raw(this.#pool.begin));
  }

  async executeQuery<Row>(query: CompiledQuery): Promise<QueryResult<Row>> {
    return (await this.#connectionFor(query)).run(statementOf(query));
  }

  async *streamQuery<Row>(query: CompiledQuery): AsyncIterableIterator<QueryResult<Row>> {
    const connection = await this.#connectionFor(query);
    yield* connection.iterate?.<Row>(statementOf(query)) ?? [await connection.run<Row>(statementOf(query))];
  }

  release(): void {
    this.#connection?.release();
  }

  async #connectionFor({ sql, query }: CompiledQuery): Promise<Connection> {
    const { reads, slowReads = reads, writes } = this.#pools;
    this.#pool ??= onlyReads(sql) ? (slowQueries.has(query) ? slowReads : reads) : writes;
    this.#connection ??= await this.#pool.acquire();
    return this.#connection;
  }
}

export function createDriver(pools: Pools): Driver {
  const end = (statement: string) => async (connection: DatabaseConnection) => {
    await connection.executeQuery(CompiledQuery.raw(statement));
  };
  return {
    init: () => Promise.resolve(),
    acquireConnection: async () => new LazyConnection(pools),
    beginTransaction: (connection: LazyConnection, { accessMode }) =>
      connection.begin(accessMode === 'read only'),
    commitTransaction: end('commit'),
    rollbackTransaction: end('rollback'),
    releaseConnection: async (connection: LazyConnection) => connection.release(),
    async destroy() {
      await Promise.all([pools.reads.close(), pools.slowReads?.close()]);
      await pools.writes.close();
    },
  };
}

function onlyReads(sql: string): boolean {
  return /^\s*select\b/i.test(sql) || (/^\s*with\b/i.test(sql) && !/\b(insert|update|delete)\b/i.test(sql));
}

/**
 * PostgreSQL refuses NUL in text and SQLite's text functions stop at it, so it is bound as U+FFFD.
 * Documents are stored as JSON, where it is escaped, and so keep theirs.
 */
function statementOf({ sql, parameters }: CompiledQuery): Statement {
  return {
    sql,
    parameters: parameters.map((value) =>
      typeof value === 'string' ? value.replaceAll('\0', '\uFFFD') : (value ?? null),
    ),
  };
}
