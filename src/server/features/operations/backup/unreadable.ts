import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '#server/platform/config/config.ts';
import { SECRET_FILE, storedSecret } from '#server/platform/data-folder.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { decrypt } from '#server/platform/encryption.ts';

export interface Unreadable {
  /** The accounts' email addresses. */
  secondFactors: string[];
  channels: string[];
}

/**
 * What this server's secret can't decrypt. It is left as it is, so the old secret still brings it back,
 * and an account keeps asking for its second factor.
 */
export async function findUnreadable(db: Db, config: Config): Promise<Unreadable> {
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

/** None is generated here, so the old one can still be copied into place. */
function existingSecret({ secret, dataFolder }: Config): string | null {
  return secret ?? (existsSync(join(dataFolder, SECRET_FILE)) ? storedSecret(dataFolder) : null);
}
