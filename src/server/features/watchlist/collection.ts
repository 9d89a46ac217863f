import { z } from 'zod';
import type { Db } from '#server/platform/database/engine.ts';
import { WATCH_FIELDS } from '#shared/api/watches.ts';
import type { Fields } from '#shared/fields.ts';
import type { WatchCollection } from '#shared/watchlist.ts';
import { type Collection, type Document, textFilters } from '../collections/index.ts';
import { checkWatch } from './check-watch.ts';
import { changeWatchlist, deleteWatch, findWatch, listWatches, storeWatch } from './store.ts';

export interface Watchlist {
  db: Db;
  /** Called after the commit, and awaited, so that a new watch's alerts exist by the time it is acknowledged. */
  onWatchesSaved(): Promise<void>;
}

export function watchCollection({ db, onWatchesSaved }: Watchlist, name: WatchCollection): Collection {
  async function save<Result>(work: (trx: Db) => Promise<Result>): Promise<Result> {
    const result = await changeWatchlist(db, work);
    await onWatchesSaved();
    return result;
  }

  async function write(trx: Db, given: Document, before: Document | undefined): Promise<Written> {
    const checked = checkWatch(name, { ...before, ...movedAway(before, given), ...given });
    return { watch: checked.watch, outcome: await storeWatch(trx, checked, before) };
  }

  const fields = withoutDefaults(WATCH_FIELDS[name]);
  const textFields = Object.keys(fields.shape).filter(
    (field) => fields.safeParse({ [field]: 'text' }).success,
  );
  return {
    name,
    fields,
    filters: { ...textFilters(textFields), q: z.string().max(300).describe('Text that its name contains') },
    list: (query) => listWatches(db, name, query),
    find: (id) => findWatch(db, name, { id }),
    writes: {
      access: 'user',
      create: (watch) =>
        save(async (trx) =>
          (await findWatch(trx, name, { id: watch.id }))
            ? undefined
            : (await write(trx, watch, undefined)).watch,
        ),
      update: (id, changes) =>
        save(async (trx) => {
          const before = await findWatch(trx, name, { id });
          return before && (await write(trx, { ...changes, id }, before)).watch;
        }),
      remove: (id) => changeWatchlist(db, (trx) => deleteWatch(trx, name, id)),
      upsert: (watches) =>
        save(async (trx) => {
          const counts = { added: 0, updated: 0 };
          for (const watch of watches) {
            const { outcome } = await write(trx, watch, await findWatch(trx, name, { id: watch.id }));
            if (outcome !== 'unchanged') counts[outcome]++;
          }
          return counts;
        }),
    },
  };
}

interface Written {
  watch: Document;
  outcome: Awaited<ReturnType<typeof storeWatch>>;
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
