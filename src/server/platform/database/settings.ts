import type { Db } from './engine.ts';
import { prepared } from './prepared.ts';
import { fromJson, toJson } from './rows.ts';

/** A stored value that the whole installation shares. */
export interface Setting<Value> {
  read(db: Db): Promise<Value>;
  write(db: Db, value: Value): Promise<void>;
}

const valueOfSetting = prepared((db, name: string) =>
  db.selectFrom('settings').select('value').where('name', '=', name),
);

export function defineSetting<Value>(name: string, initial: Value): Setting<Value> {
  return {
    async read(db) {
      const [row] = await valueOfSetting(db, name);
      return row ? fromJson<Value>(row.value) : initial;
    },
    async write(db, value) {
      const row = { name, value: toJson(value) };
      await db
        .insertInto('settings')
        .values(row)
        .onConflict((conflict) => conflict.column('name').doUpdateSet(row))
        .execute();
    },
  };
}
