import { type Db, engineOf, pluck } from '#server/platform/db.ts';
import { randomId } from '#server/platform/ids.ts';
import { inBatches } from '#server/platform/pacing.ts';
import type { Pass } from '#server/platform/passes.ts';
import { THE_PORTAL } from '#server/platform/reader.ts';
import type { AnyWatch } from '#shared/api/watches.ts';
import { watchName } from '#shared/watches/fields.ts';
import { WATCH_KINDS, type WatchCollection } from '#shared/watches/kinds.ts';
import { readableWatches } from './readable.ts';
import { keysOf, WATCHLIST_LOCK, watchOf } from './store.ts';
import { identityOf, isSameThing, refinementsOf } from './stored-form.ts';

/*
 * One thing may be watched twice, since a script relies on getting a watch of its own for each that it adds.
 * Whoever adds the second is warned, and the two raise one alert.
 */

const KEYS_AT_ONCE = 500;
const REWRITTEN_AT_ONCE = 100;

/** The oldest first. */
export async function findByIdentity(
  db: Db,
  collection: WatchCollection,
  identities: string[],
): Promise<Map<string, AnyWatch[]>> {
  const found = new Map<string, AnyWatch[]>(identities.map((identity) => [identity, []]));
  for await (const batch of inBatches([...found.keys()], KEYS_AT_ONCE)) {
    const rows = await readableWatches(db, THE_PORTAL)
      .select(['seq', 'identity', 'collection', 'data'])
      .where('collection', '=', collection)
      .where('identity', 'in', batch)
      .execute();
    for (const row of rows.sort((one, other) => one.seq - other.seq))
      found.get(row.identity)?.push(watchOf(row));
  }
  return found;
}

/** Tells whoever has just saved the watch that the same thing is already watched. */
export async function doubleWarning(db: Db, saved: AnyWatch): Promise<string | undefined> {
  const identity = identityOf(saved);
  const alike = (await findByIdentity(db, saved.collection, [identity])).get(identity) ?? [];
  const double = alike.find((other) => other.watch.id !== saved.watch.id && isSameThing(saved, other));
  if (double) {
    const alerts = WATCH_KINDS[saved.collection].hasOwnAlerts
      ? 'Each raises its own alerts.'
      : 'What matches both raises one alert.';
    return `“${watchName(double)}” is already watched. ${alerts}`;
  }
  const domain = refinementsOf(saved.collection).domainOf?.(saved.watch);
  if (!domain) return undefined;
  const neighbour = await readableWatches(db, THE_PORTAL)
    .select(['collection', 'data'])
    .where('collection', '=', saved.collection)
    .where('id', '!=', saved.watch.id)
    .where(engineOf(db).jsonField('data', 'domain'), '=', domain)
    .limit(1)
    .executeTakeFirst();
  return neighbour && `“${watchName(watchOf(neighbour))}” is already watched, with the same domain.`;
}

/** Call it before changing or deleting watches. Their doubles are matched again, and take over the alerts. */
export async function rematchDoubles(trx: Db, collection: WatchCollection, ids: string[]): Promise<void> {
  if (ids.length === 0 || WATCH_KINDS[collection].hasOwnAlerts) return;
  const own = readableWatches(trx, THE_PORTAL)
    .select('identity')
    .where('collection', '=', collection)
    .where('id', 'in', ids);
  await trx
    .updateTable('watches')
    .set({ unmatched: randomId() })
    .where('collection', '=', collection)
    .where('identity', 'in', own)
    .where('id', 'not in', ids)
    .execute();
}

export const watchKeysPass: Pass<number> = {
  name: 'watch keys',
  lock: WATCHLIST_LOCK,
  keysAfter(trx, after) {
    const later = readableWatches(trx, THE_PORTAL).where('seq', '>', after ?? 0);
    return pluck(later.select('seq').orderBy('seq').limit(REWRITTEN_AT_ONCE));
  },
  async rewrite(trx, seqs) {
    const watches = readableWatches(trx, THE_PORTAL).where('seq', 'in', seqs).orderBy('seq');
    for (const row of await watches.select(['seq', 'collection', 'data', 'identity', 'name']).execute()) {
      const keys = keysOf(watchOf(row));
      if (keys.identity !== row.identity || keys.name !== row.name)
        await trx.updateTable('watches').set(keys).where('seq', '=', row.seq).execute();
    }
  },
};
