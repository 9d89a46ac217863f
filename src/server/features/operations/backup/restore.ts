import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { audit } from '#server/platform/audit.ts';
import type { Config } from '#server/platform/config/config.ts';
import { SECRET_FILE, storedSecret } from '#server/platform/data-folder.ts';
import { loadBackup } from '#server/platform/database/backup/load-backup.ts';
import { verifyBackup } from '#server/platform/database/backup/read-backup.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { engineOf } from '#server/platform/database/engine-of.ts';
import { changeSchema } from '#server/platform/database/migrate.ts';
import { connect, placeOf } from '#server/platform/database/open.ts';
import { decrypt } from '#server/platform/encryption.ts';
import { createLog } from '#server/platform/log.ts';
import { Refusal } from '#server/platform/refusal.ts';

/** The migrations put rows in these. Further rows need an account, which would show in `users`. */
const NEVER_EMPTY = ['migrations', 'channels', 'publications'];

export interface Restored {
  createdAt: string;
  unreadable: Unreadable;
  /** Tables that are not Watchfloor's, and were not restored. */
  foreignTables: string[];
}

/** All or nothing. The file is checked before the database is opened. */
export async function restore(config: Config, path: string): Promise<Restored> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) {
    throw new Refusal('not-found', `There is no file ${path}.`);
  }
  const header = await verifyBackup(path);

  const notEmpty = new Refusal(
    'conflict',
    `The database ${placeOf(config)} is not empty. Restore into a new data folder or a new PostgreSQL database, before a server first starts on it.`,
  );
  const db = await connect(config, createLog(config.logLevel));
  try {
    return await changeSchema(db, async (trx) => {
      const unused = await tableNames(trx);
      if (!(await holdsNoData(trx, unused))) throw notEmpty;
      // The backup may be of an older version, whose tables had another shape.
      if (unused.length > 0) await engineOf(trx).dropTables(trx, unused);
      const foreignTables = await loadBackup(trx, path, header);
      // A dropped table that the backup did not recreate was another program's. Refusing rolls the drop back.
      const ours = await tableNames(trx);
      if (unused.some((name) => !ours.includes(name))) throw notEmpty;
      await audit(trx, {
        area: 'import',
        action: `Restored the backup of ${header.createdAt}`,
        target: path,
      });
      return { createdAt: header.createdAt, foreignTables, unreadable: await findUnreadable(trx, config) };
    });
  } finally {
    await db.destroy();
  }
}

async function tableNames(db: Db): Promise<string[]> {
  return (await engineOf(db).tables(db)).map(({ name }) => name);
}

/** Any command creates the tables, even one that stores nothing, such as `user list`. */
async function holdsNoData(db: Db, tables: string[]): Promise<boolean> {
  if (tables.length > 0 && !NEVER_EMPTY.every((name) => tables.includes(name))) return false;
  for (const table of tables.filter((name) => !NEVER_EMPTY.includes(name))) {
    if ((await sql`select 1 from ${sql.table(table)} limit 1`.execute(db)).rows.length > 0) return false;
  }
  return true;
}

interface Unreadable {
  /** The accounts' email addresses. */
  secondFactors: string[];
  channels: string[];
}

/**
 * What this server's secret can't decrypt. It is left as it is, so the old secret still brings it back,
 * and an account keeps asking for its second factor.
 */
async function findUnreadable(db: Db, config: Config): Promise<Unreadable> {
  const secret = existingSecret(config);
  const namesOfUnreadable = (rows: { name: string; encrypted: string | null }[]): string[] =>
    rows
      .filter(({ encrypted }) => encrypted && (!secret || decrypt(secret, encrypted) === null))
      .map(({ name }) => name)
      .sort();

  const channels = await db.selectFrom('channels').select(['name', 'credentials as encrypted']).execute();
  const seeds = await db
    .selectFrom('second_factors')
    .innerJoin('users', 'users.id', 'userId')
    .select(['email as name', 'seed as encrypted'])
    .execute();
  return { secondFactors: namesOfUnreadable(seeds), channels: namesOfUnreadable(channels) };
}

/** No secret is generated here, so that the old one can still be copied into place. */
function existingSecret({ secret, dataFolder }: Config): string | null {
  return secret ?? (existsSync(join(dataFolder, SECRET_FILE)) ? storedSecret(dataFolder) : null);
}
