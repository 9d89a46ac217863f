import type { CompiledQuery, Dialect } from 'kysely';

/**
 * PostgreSQL refuses NUL in text and SQLite's text functions stop at it, so it is bound as U+FFFD.
 * Documents are stored as JSON, where it is escaped, and so keep theirs.
 */
export function withoutNul(dialect: Dialect): Dialect {
  return {
    createAdapter: () => dialect.createAdapter(),
    createDriver: () => dialect.createDriver(),
    createIntrospector: (db) => dialect.createIntrospector(db),
    createQueryCompiler() {
      const compiler = dialect.createQueryCompiler();
      return {
        compileQuery(node, queryId): CompiledQuery {
          const query = compiler.compileQuery(node, queryId);
          return { ...query, parameters: query.parameters.map(replaceNul) };
        },
      };
    },
  };
}

function replaceNul(value: unknown): unknown {
  return typeof value === 'string' ? value.replaceAll('\0', '\uFFFD') : value;
}
