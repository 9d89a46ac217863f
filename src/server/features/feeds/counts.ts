import type { Db } from '#server/platform/database/engine.ts';
import { inBatches } from '#server/platform/pacing.ts';
import type { Reader } from '#server/platform/reader.ts';
import { type FilterOption, type OptionField, optionField } from '#shared/api/feeds.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import { withheldItems } from './readable.ts';

// `feed_counts` has how many items have each source, group and day. The store keeps it in step in each write's own
// transaction, so a feed's total and filter options cost the same at any size.

export const COUNTED_FIELDS: OptionField[] = optionField.options;
export type Counted = Record<OptionField, string>;

/** How many of the items that the reader may see have each value. '' stands for none. */
export async function countsBy(
  db: Db,
  reader: Reader,
  collection: FeedCollection,
  field: OptionField,
): Promise<FilterOption[]> {
  const counts = await db
    .selectFrom('feed_counts')
    .select(['value', 'count'])
    .where((row) => row.and({ collection, field }))
    .execute();
  const withheld = new Map<string, number>();
  for (const row of await withheldItems(db, reader, collection).select(field).execute()) {
    withheld.set(row[field], (withheld.get(row[field]) ?? 0) + 1);
  }
  return counts
    .map(({ value, count }) => ({ value, count: count - (withheld.get(value) ?? 0) }))
    .filter(({ count }) => count > 0);
}

export async function recount(
  trx: Db,
  collection: FeedCollection,
  removed: Counted[],
  added: Counted[],
): Promise<void> {
  const changes = COUNTED_FIELDS.flatMap((field) => {
    const steps = new Map<string, number>();
    for (const row of removed) steps.set(row[field], (steps.get(row[field]) ?? 0) - 1);
    for (const row of added) steps.set(row[field], (steps.get(row[field]) ?? 0) + 1);
    return [...steps].flatMap(([value, count]) => (count === 0 ? [] : { collection, field, value, count }));
  });
  for await (const batch of inBatches(changes, 250)) {
    await trx
      .insertInto('feed_counts')
      .values(batch)
      .onConflict((conflict) =>
        conflict
          .columns(['collection', 'field', 'value'])
          .doUpdateSet((row) => ({ count: row('feed_counts.count', '+', row.ref('excluded.count')) })),
      )
      .execute();
  }
  // The name of a group or a source must not outlive its last item.
  if (changes.some(({ count }) => count < 0)) {
    await trx
      .deleteFrom('feed_counts')
      .where((row) => row.and({ collection, count: 0 }))
      .execute();
  }
}
