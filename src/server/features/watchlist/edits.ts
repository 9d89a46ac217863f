import { z } from 'zod';
import type { Db } from '#server/platform/db.ts';
import type { Document } from '#server/platform/documents/collection.ts';
import type { FieldWords } from '#server/platform/edits/describe.ts';
import { changesToApply, type Editable, versionOf } from '#server/platform/edits/edits.ts';
import { type AnyWatch, leg } from '#shared/api/watches.ts';
import type { Fields } from '#shared/fields.ts';
import { WATCH_KINDS, type WatchCollection } from '#shared/watches/kinds.ts';
import { checkWatch } from './stored-form.ts';

const WORDS: FieldWords = Object.assign(
  { legs: { label: 'Legs', show: showLegs, long: true }, owner: 'Owner', extra: 'Other columns' },
  ...Object.values(WATCH_KINDS).map(({ labels }) => labels),
);

function showLegs(legs: unknown): string {
  return z
    .array(leg)
    .parse(legs)
    .map(
      ({ place, from, to, latitude, longitude, radiusKm }) =>
        `${place} ${from} to ${to} (${radiusKm} km around ${latitude}, ${longitude})`,
    )
    .join(', ');
}

export function editableWatch(collection: WatchCollection): Editable<Document> {
  const { noun, fullNoun = noun, nameOf } = WATCH_KINDS[collection];
  return {
    kind: collection,
    area: 'watch',
    noun: `a ${fullNoun}`,
    words: WORDS,
    rules: { together: ['latitude', 'longitude'] },
    nameOf,
    valuesOf: ({ id: _id, ...values }) => values,
  };
}

/** A watch keeps unknown fields, and a script may have given one a `version` of its own, such as a product's. That one is kept. */
export async function withWatchVersion(db: Db, kind: WatchCollection, watch: Document): Promise<Document> {
  return { version: await versionOf(db, { kind }, watch.id), ...watch };
}

/** The stored watch with what was sent laid over it, merged with what colleagues have changed meanwhile. */
export async function editedWatch(
  trx: Db,
  collection: WatchCollection,
  before: Document,
  sent: Fields,
): Promise<AnyWatch> {
  const { version, ...given } = sent;
  if (typeof version !== 'number' || 'version' in before) return overlaid(collection, before, sent);

  // Compared in their stored forms, or 'Germany' would clash with 'DE'.
  const checked: Fields = overlaid(collection, before, given).watch;
  const changes = Object.fromEntries(Object.keys(given).map((field) => [field, checked[field]]));
  const editable = editableWatch(collection);
  return overlaid(collection, before, await changesToApply(trx, editable, before, { ...changes, version }));
}

/** A site that moves has its country found again. */
function overlaid(collection: WatchCollection, before: Document, given: Fields): AnyWatch {
  const hasMoved = ['latitude', 'longitude'].some(
    (field) => field in given && given[field] !== before[field],
  );
  return checkWatch(collection, { ...before, ...(hasMoved && { country: null }), ...given, id: before.id });
}
