import type { Compilable, CompiledQuery } from 'kysely';
import type { Db, Engine } from './engine.ts';
import { engineOf } from './engine-of.ts';

/**
 * A query whose SQL is built only once, for those that nearly every request makes: building takes longer than running.
 * `build` gets stand-ins for the values, so it may bind them but not look at them.
 */
export function prepared<Values extends string[], Row>(
  build: (db: Db, ...values: Values) => Compilable<Row>,
): (db: Db, ...values: Values) => Promise<Row[]> {
  const built = new Map<Engine, CompiledQuery<Row>>();
  return async (db, ...values) => {
    const standIns = values.map((_, index) => `\0${index}`);
    const engine = engineOf(db);
    const query = built.get(engine) ?? build(db, ...(standIns as Values)).compile();
    built.set(engine, query);
    const parameters = query.parameters.map((bound) => values[standIns.indexOf(String(bound))] ?? bound);
    return (await db.executeQuery<Row>({ ...query, parameters })).rows;
  };
}
