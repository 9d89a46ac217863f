import type { Db } from '#server/platform/database/engine.ts';
import { exclusively } from '#server/platform/database/engine-of.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { MINUTE, timestamp } from '#server/platform/time.ts';
import type { SourceCollection } from '#shared/api/feeds.ts';
import type { NewSourceRequest, SourceChanges } from '#shared/api/sources.ts';
import { NEWS_COLLECTIONS } from '#shared/feeds/collections.ts';
import { NO_VALIDATORS } from './fetch-reply.ts';
import { intervalOf, kindOf } from './kind-of.ts';
import { claimSource, insertSource, requireSource, type Source, updateSource } from './source-store.ts';

export function addSource(db: Db, request: NewSourceRequest): Promise<Source> {
  return insertSource(
    db,
    { ...request, collection: collectionOf(request) },
    timestamp(intervalOf(request) * MINUTE),
  );
}

export async function changeSource(
  db: Db,
  source: Source,
  { paused, ...changes }: SourceChanges,
): Promise<Source> {
  const changed = { ...source, ...changes };
  const withinInterval = timestamp(intervalOf(changed) * MINUTE);
  const isSooner = intervalOf(changed) < intervalOf(source) && withinInterval < source.nextRunAt;
  await updateSource(db, source.id, {
    ...changes,
    paused: Number(paused ?? source.paused),
    ...(isSooner && { nextRunAt: withinInterval }),
    // Items carry the name, so they are read again under a new one. A new address starts afresh.
    ...(changed.name !== source.name && NO_VALIDATORS),
    ...(changed.url !== source.url && {
      ...NO_VALIDATORS,
      failures: 0,
      lastError: null,
      nextRunAt: withinInterval,
    }),
  });
  return requireSource(db, source.id);
}

/** Its items stay, under the collection's retention. */
export async function removeSource(db: Db, { id, name, collection }: Source): Promise<void> {
  await exclusively(db, collection, async (trx) => {
    if (!(await claimSource(trx, id, { onlyIfDue: false }))) {
      throw new Refusal('conflict', `${name} is being collected right now. Try again in a moment.`);
    }
    const listed = trx.selectFrom('listings').select('itemSeq').where('sourceId', '=', id);
    await trx.updateTable('feed_items').set({ orphanedAt: timestamp() }).where('seq', 'in', listed).execute();
    await trx.deleteFrom('sources').where('id', '=', id).execute();
  });
}

function collectionOf(source: NewSourceRequest): SourceCollection {
  const fixed = kindOf(source).collection;
  const choices: readonly SourceCollection[] = fixed ? [fixed] : NEWS_COLLECTIONS;
  const collection = source.collection ?? fixed;
  if (collection && choices.includes(collection)) return collection;
  throw new Refusal('invalid', `collection: for the kind ${source.kind}, it must be ${choices.join(' or ')}`);
}
