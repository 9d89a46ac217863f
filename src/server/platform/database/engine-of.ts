import { SqliteIntrospector } from 'kysely';
import { createTurns, type InTurn } from '../pacing.ts';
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

const turnsOf = new WeakMap<Db, InTurn>();

/** Runs `work` in a transaction, after any other that was given the same name, in any process. */
export function exclusively<Result>(
  db: Db,
  name: string,
  work: (trx: Db) => Promise<Result>,
): Promise<Result> {
  // Queued in PostgreSQL, they would fill the pool, and each one of a paused replica would get the lock and keep it.
  const inTurn = turnsOf.get(db) ?? createTurns();
  turnsOf.set(db, inTurn);
  return inTurn(name, () =>
    db.transaction().execute(async (trx) => {
      await engineOf(trx).lock(trx, name);
      return work(trx);
    }),
  );
}
