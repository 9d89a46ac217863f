import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { audit } from '#server/platform/audit.ts';
import { atOneMoment, type Db, fromJson, toJson } from '#server/platform/db.ts';
import type { Collection, Document, UpsertCounts } from '#server/platform/documents/collection.ts';
import { textFilters } from '#server/platform/documents/schemas.ts';
import { describeBulk } from '#server/platform/edits/describe.ts';
import { countVersion, recordEdit } from '#server/platform/edits/edits.ts';
import type { Portal } from '#server/platform/portal.ts';
import type { Reader } from '#server/platform/reader.ts';
import { type AnyWatch, WATCH_FIELDS } from '#shared/api/watches.ts';
import { watchName } from '#shared/watches/fields.ts';
import type { WatchCollection } from '#shared/watches/kinds.ts';
import { doubleWarning, rematchDoubles } from './doubles.ts';
import { editableWatch, editedWatch, withWatchVersion } from './edits.ts';
import { WATCHLIST_TLP } from './readable.ts';
import type { WatchSeqs } from './store.ts';
import { changeWatchlist, deleteWatch, findWatch, findWatches, listWatches, storeWatches } from './store.ts';
import { checkWatch, identityOf } from './stored-form.ts';

/** The catalogue of exploited vulnerabilities, for a kind that is matched against it. Alerts do that matching. */
export interface Catalogue {
  watchesWithEntry(db: Db, reader: Reader): WatchSeqs;
  /** Null while there is no catalogue. */
  countWithoutEntry(db: Db, reader: Reader, watches: AnyWatch[]): Promise<number | null>;
}

export function watchCollection(portal: Portal, name: WatchCollection, catalogue?: Catalogue): Collection {
  const { db, onWatchesSaved } = portal;
  async function save<Result>(work: (trx: Db) => Promise<Result>): Promise<Result> {
    const result = await changeWatchlist(db, work);
    await onWatchesSaved();
    return result;
  }

  const editable = editableWatch(name);

  /** A `warning` that a script has stored in the watch is not overwritten. */
  async function answerFor(trx: Db, saved: AnyWatch, mayBeDouble: boolean): Promise<Document | undefined> {
    const warning = mayBeDouble && (await doubleWarning(trx, saved));
    return withWatchVersion(trx, name, warning ? { warning, ...saved.watch } : saved.watch);
  }

  const fields = withoutDefaults(WATCH_FIELDS[name]);
  const textFields = Object.keys(fields.shape).filter(
    (field) => fields.safeParse({ [field]: 'text' }).success,
  );
  return {
    name,
    marking: WATCHLIST_TLP,
    fields: fields.extend({
      version: z.unknown().optional().describe('In a PATCH: the version that the changes were made to'),
    }),
    filters: {
      ...textFilters(textFields),
      q: z
        .string()
        .max(300)
        .describe('Text in its name, other names, domain, people, country, owner or other columns'),
      ...(catalogue && {
        catalogueEntries: z
          .literal('none')
          .describe('Only those that match no known-exploited vulnerability'),
      }),
    },
    list: ({ filters: { catalogueEntries, ...filters }, ...range }, reader) =>
      listWatches(
        db,
        reader,
        name,
        { filters, ...range },
        catalogueEntries && catalogue?.watchesWithEntry(db, reader),
      ),
    find: (id, reader) =>
      atOneMoment(db, async (now) => {
        const watch = await findWatch(now, reader, name, id);
        return watch && withWatchVersion(now, name, watch);
      }),
    writes: {
      access: 'user',
      create: (given, reader) =>
        save(async (trx) => {
          if (await findWatch(trx, reader, name, given.id)) return undefined;
          const added = checkWatch(name, given);
          await storeWatches(trx, [added]);
          await recordEdit(trx, editable, undefined, added.watch);
          return answerFor(trx, added, true);
        }),
      update: (id, changes, reader) =>
        save(async (trx) => {
          const before = await findWatch(trx, reader, name, id);
          if (!before) return undefined;
          const after = await editedWatch(trx, name, before, changes);
          if (differs(after, before)) {
            await rematchDoubles(trx, name, [id]);
            await storeWatches(trx, [after]);
          }
          await recordEdit(trx, editable, before, after.watch);
          const isRenamed = identityOf(after) !== identityOf({ collection: name, watch: before } as AnyWatch);
          return answerFor(trx, after, isRenamed);
        }),
      remove: (id, reader) =>
        save(async (trx) => {
          const before = await findWatch(trx, reader, name, id);
          return before !== undefined && removeWatch(trx, portal, name, before);
        }),
      upsert: (watches, reader) => save((trx) => upsertWatches(trx, reader, name, watches)),
    },
  };
}

/** The caller then calls `onWatchesSaved`, since a double may have to take over its alerts. */
export async function removeWatch(
  trx: Db,
  { onWatchDeleting }: Portal,
  name: WatchCollection,
  watch: Document,
): Promise<boolean> {
  await recordEdit(trx, editableWatch(name), watch, undefined);
  await onWatchDeleting(trx, name, watch.id);
  await rematchDoubles(trx, name, [watch.id]);
  return deleteWatch(trx, name, watch.id);
}

async function upsertWatches(
  trx: Db,
  reader: Reader,
  name: WatchCollection,
  watches: Document[],
): Promise<UpsertCounts> {
  const ids = watches.map(({ id }) => id);
  const stored = await findWatches(trx, reader, name, ids);
  const changed = new Map<string, AnyWatch>();
  const counts = { added: 0, updated: 0 };
  for (const given of watches) {
    const before = changed.get(given.id)?.watch ?? stored.get(given.id);
    const after = before ? await editedWatch(trx, name, before, given) : checkWatch(name, given);
    if (!differs(after, before)) continue;
    if (before) await countVersion(trx, editableWatch(name), before, after.watch);
    changed.set(given.id, after);
    counts[before ? 'updated' : 'added']++;
  }
  await rematchDoubles(trx, name, [...changed.keys()]);
  await storeWatches(trx, [...changed.values()]);
  if (changed.size > 0) {
    const target = describeBulk(counts, [...changed.values()].map(watchName));
    await audit(trx, { area: 'import', action: `Pushed ${name}`, target });
  }
  return counts;
}

/** Compared as it would be stored. */
function differs({ watch }: AnyWatch, before: Document | undefined): boolean {
  return !isDeepStrictEqual(fromJson(toJson(watch)), before);
}

/** A default would fill in a field that a PATCH leaves out, and so reset it. */
function withoutDefaults({ shape }: z.ZodObject): z.ZodObject {
  const plain = Object.entries(shape).map(([field, type]) => [
    field,
    type instanceof z.ZodDefault ? type.unwrap() : type,
  ]);
  return z.looseObject(Object.fromEntries(plain)).partial();
}
