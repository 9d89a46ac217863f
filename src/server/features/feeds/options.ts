import type { Db } from '#server/platform/database/engine.ts';
import { untilChanged } from '#server/platform/database/remembered.ts';
import type { FilterOption, OptionField } from '#shared/api/feeds.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import { tallyBy } from './tallies.ts';

const { compare } = new Intl.Collator('en');

/** As specified, empty and 'Unknown' values are left out. Sorted here, because the two databases order letters differently. */
export function asOptions(counts: FilterOption[]): FilterOption[] {
  return counts
    .filter(({ value }) => value.trim() !== '' && value !== 'Unknown')
    .sort((one, other) => compare(one.value, other.value));
}

export function listOptions(db: Db, collection: FeedCollection, field: OptionField): Promise<FilterOption[]> {
  return untilChanged(db, collection, field, async () => {
    const counts = await tallyBy(db, collection, field);
    const options = asOptions([...counts].map(([value, count]) => ({ value, count })));
    return field === 'day' ? options.reverse() : options;
  });
}
