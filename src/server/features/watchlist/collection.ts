import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { Db } from '#server/platform/database/engine.ts';
import { fromJson, toJson } from '#server/platform/database/json-column.ts';
import { type AnyWatch, WATCH_FIELDS } from '#shared/api/watches.ts';
import type { Fields } from '#shared/fields.ts';
import type { WatchCollection } from '#shared/watchlist.ts';
import { type Collection, type Document, textFilters } from '../collections/index.ts';
import { checkWatch } from './check-watch.ts';
import { changeWatchlist, deleteWatch, findWatch, findWatches, listWatches, storeWatches } from './store.ts';

export interface Watchlist {
  db: Db;
  /** Called after the commit, and awaited, so that a new watch's alerts exist by the time it is acknowledged. */
  onWatchesSaved(): Promise<void>;
  /** Runs in the deletion's transaction, while the watch and its alerts are still there. */
  onWatchDeleting(trx: Db, collection: WatchCollection, id: string): Promise<void>;
}

export function watchCollection(
  { db, onWatchesSaved, onWatchDeleting }: Watchlist,
  name: WatchCollection,
): Collection {
  async function save<Result>(work: (trx: Db) => Promise<Result>): Promise<Result> {
    const result = await changeWatchlist(db, work);
    await onWatchesSaved();
    return result;
  }

  function overlaid(given: Document, before?: Document): AnyWatch {
    return checkWatch(name, { ...before, ...movedAway(before, given), ...given });
  }

  const fields = withoutDefaults(WATCH_FIELDS[name]);
  const textFields = Object.keys(fields.shape).filter(
    (field) => fields.safeParse({ [field]: 'text' }).success,
  );
  return {
    name,
    fields,
    filters: {
      ...textFilters(textFields),
      q: z.string().max(300).describe('Text in its name, other names, domain, people or country'),
    },
    list: (query) => listWatches(db, name, query),
    find: (id) => findWatch(db, name, id),
    writes: {
      access: 'user',
      create: (given) =>
        save(async (trx) => {
          if (await findWatch(trx, name, given.id)) return undefined;
          const added = overlaid(given);
          await storeWatches(trx, [added]);
          return added.watch;
        }),
      update: (id, changes) =>
        save(async (trx) => {
          const before = await findWatch(trx, name, id);
          if (!before) return undefined;
          const after = overlaid({ ...changes, id }, before);
          if (differs(after, before)) await storeWatches(trx, [after]);
          return after.watch;
        }),
      remove: (id) =>
        changeWatchlist(db, async (trx) => {
          await onWatchDeleting(trx, name, id);
          return deleteWatch(trx, name, id);
        }),
      upsert: (watches) =>
        save(async (trx) => {
          const ids = watches.map(({ id }) => id);
          const stored = await findWatches(trx, name, 'id', ids);
          const changed = new Map<string, AnyWatch>();
          const counts = { added: 0, updated: 0 };
          for (const given of watches) {
            const before = changed.get(given.id)?.watch ?? stored.get(given.id);
            const after = overlaid(given, before);
            if (!differs(after, before)) continue;
            changed.set(given.id, after);
            counts[before ? 'updated' : 'added']++;
          }
          await storeWatches(trx, [...changed.values()]);
          return counts;
        }),
    },
  };
}

/** Compared as it would be stored. */
function differs({ watch }: AnyWatch, before: Document | undefined): boolean {
  return !isDeepStrictEqual(fromJson(toJson(watch)), before);
}

/** A site that moves has its country found again. */
function movedAway(before: Document | undefined, given: Fields): Fields {
  const hasMoved = ['latitude', 'longitude'].some(
    (field) => field in given && given[field] !== before?.[field],
  );
  return hasMoved ? { country: null } : {};
}

/** A default would fill in a field that a PATCH leaves out, and so reset it. */
function withoutDefaults({ shape }: z.ZodObject): z.ZodObject {
  const plain = Object.entries(shape).map(([field, type]) => [
    field,
    type instanceof z.ZodDefault ? type.unwrap() : type,
  ]);
  return z.looseObject(Object.fromEntries(plain)).partial();
}
