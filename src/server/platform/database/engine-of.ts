import { SqliteIntrospector } from 'kysely';
import type { Db, Engine } from './engine.ts';
import { postgres } from './postgres.ts';
import { sqlite } from './sqlite.ts';

export function engineOf(db: Db): Engine {
  return db.introspection instanceof SqliteIntrospector ? sqlite : postgres;
}

/** For queries that must agree with each other, whatever is saved between them. It waits for no writer. */
export function atOneMoment<Result>(db: Db, read: (snapshot: Db) => Promise<Result>): Promise<Result> {
  return db.transaction().setAccessMode('read only').execute(read);
}

/** Runs `work` in a transaction, after any other that was given the same name, in any process. */
export function exclusively<Result>(
  db: Db,
  name: string,
  work: (trx: Db) => Promise<Result>,
): Promise<Result> {
  return db.transaction().execute(async (trx) => {
    await engineOf(trx).lock(trx, name);
    return work(trx);
  });
}
