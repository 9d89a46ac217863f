import { sql } from 'kysely';
import type { Db } from '#server/platform/database/engine.ts';
import { untilChanged } from '#server/platform/database/remembered.ts';
import type { FilterOption, OptionField } from '#shared/api/feeds.ts';
import type { FeedCollection } from '#shared/feeds/collections.ts';
import { itemsMatching } from './list.ts';

const { compare } = new Intl.Collator('en');

/** How many of the items have each value. As specified, empty and 'Unknown' values are left out. */
export async function countBy(
  items: ReturnType<typeof itemsMatching>,
  field: OptionField,
): Promise<FilterOption[]> {
  const counts = await items
    .select([sql<string>`${sql.ref(field)}`.as('value'), sql<number>`count(*)`.as('count')])
    .groupBy(field)
    .execute();
  // Sorted here, because the two databases order letters differently.
  return counts
    .filter(({ value }) => value.trim() !== '' && value !== 'Unknown')
    .sort((one, other) => compare(one.value, other.value));
}

export async function listOptions(
  db: Db,
  collection: FeedCollection,
  field: OptionField,
): Promise<FilterOption[]> {
  const options = await untilChanged(db, collection, field, () =>
    countBy(itemsMatching(db, collection, {}), field),
  );
  return field === 'day' ? options.toReversed() : options;
}
