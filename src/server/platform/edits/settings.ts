import type { Versioned } from '#shared/api/versions.ts';
import type { Fields } from '#shared/fields.ts';
import { type Db, exclusively } from '../db.ts';
import { changesToApply, type Editable, recordEdit, versionOf } from './edits.ts';

interface Definition<Value> extends Pick<Editable<Value>, 'kind' | 'noun' | 'words' | 'rules'> {
  read(db: Db): Promise<Value>;
  /** `value` is the stored one with `changes` laid over it. It may refuse, and then nothing is saved. */
  write(trx: Db, value: Value, changes: Partial<Value>): Promise<void>;
}

/** A group of settings that admins edit in one form, and that is saved whole or not at all. */
export interface EditedSetting<Value> {
  read(db: Db): Promise<Versioned<Value>>;
  change(db: Db, sent: Partial<Value> & { version?: number }): Promise<Versioned<Value>>;
}

/** There is only one of each kind. */
const ID = 'portal';

export function editedSetting<Value extends Fields>({
  read,
  write,
  ...definition
}: Definition<Value>): EditedSetting<Value> {
  const editable: Editable<{ id: string; value: Value }> = {
    ...definition,
    area: 'admin',
    nameOf: () => '',
    valuesOf: ({ value }) => value,
  };

  async function readWithVersion(db: Db): Promise<Versioned<Value>> {
    const version = await versionOf(db, editable, ID);
    return { ...(await read(db)), version };
  }

  return {
    read: readWithVersion,
    change: (db, sent) =>
      exclusively(db, 'settings', async (trx) => {
        const before = { id: ID, value: await read(trx) };
        const changes = await changesToApply<typeof before, Partial<Value>>(trx, editable, before, sent);
        await write(trx, { ...before.value, ...changes }, changes);
        await recordEdit(trx, editable, before, { id: ID, value: await read(trx) });
        return readWithVersion(trx);
      }),
  };
}
