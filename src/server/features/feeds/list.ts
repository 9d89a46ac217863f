import { sql } from 'kysely';
import type { Db } from '#server/platform/database/engine.ts';
import { untilChanged } from '#server/platform/database/remembered.ts';
import { countRows } from '#server/platform/database/rows.ts';
import type { Filters } from '#server/platform/documents/collection.ts';
import { type Reader, readerKey } from '#server/platform/reader.ts';
import { DAY, timestamp } from '#server/platform/time.ts';
import type { FilterOption, OptionField, VictimStatistics } from '#shared/api/feeds.ts';
import { type FeedCollection, VICTIMS } from '#shared/feeds/kinds.ts';
import { countsBy } from './counts.ts';
import { dbForTexts, feedItems, type Items } from './readable.ts';

const WEEKS = 26;
const GROUPS = 10;

const { compare } = new Intl.Collator('en');

export function countItems(
  db: Db,
  reader: Reader,
  collection: FeedCollection,
  filters: Filters,
): Promise<number> {
  const count = async (): Promise<number> =>
    countRows(feedItems(await dbForTexts(db, filters.q), reader, collection, filters));
  // What a reader has seen changes while the feed does not, so that count can't be remembered.
  if (filters.newTo) return count();
  return untilChanged(db, collection, [filters, readerKey(reader)], async () =>
    Object.values(filters).some(Boolean) ? count() : sumOf(await countsBy(db, reader, collection, 'source')),
  );
}

export function listOptions(
  db: Db,
  reader: Reader,
  collection: FeedCollection,
  field: OptionField,
): Promise<FilterOption[]> {
  return untilChanged(db, collection, [field, readerKey(reader)], async () => {
    const options = asOptions(await countsBy(db, reader, collection, field));
    return field === 'day' ? options.reverse() : options;
  });
}

/** Filters offer no empty or 'Unknown' value. Sorted here, because the two databases order letters differently. */
function asOptions(counts: FilterOption[]): FilterOption[] {
  return counts
    .filter(({ value }) => value.trim() !== '' && value !== 'Unknown')
    .sort((one, other) => compare(one.value, other.value));
}

/** The charts end today, whatever the claims are dated. */
export function countVictims(db: Db, reader: Reader, filters: Filters): Promise<VictimStatistics> {
  const today = timestamp().slice(0, 10);
  return untilChanged(db, VICTIMS, ['statistics', filters, today, readerKey(reader)], async () => {
    const since = mondayOf(today, WEEKS - 1);
    const recent = feedItems(db, reader, VICTIMS, filters)
      .where('date', '>=', since)
      .where('date', '<=', `${today}T23:59:59.999Z`);
    // These conditions exclude nothing. They let SQLite count a whole feed from its indexes of days and of groups.
    const isWhole = !Object.values(filters).some(Boolean);
    const everyGroup = db
      .selectFrom('feed_counts')
      .select('value')
      .where((row) => row.and({ collection: VICTIMS, field: 'group' }));
    const days = await countBy(
      isWhole ? recent.where('day', '>=', since).where('day', '<=', today) : recent,
      'day',
      isWhole,
    );
    const groups = await countBy(
      isWhole ? recent.where('group', 'in', everyGroup) : recent,
      'group',
      isWhole,
    );

    const daysByWeek = days.map(({ value, count }) => ({ value: mondayOf(value), count }));
    const mondays = Array.from({ length: WEEKS }, (_, week) => mondayOf(today, WEEKS - 1 - week));
    return {
      weeks: mondays.map((value) => ({
        value,
        count: sumOf(daysByWeek.filter((day) => day.value === value)),
      })),
      groups: groups.sort((one, other) => other.count - one.count).slice(0, GROUPS),
    };
  });
}

async function countBy(items: Items, field: OptionField, byIndex: boolean): Promise<FilterOption[]> {
  // The expression keeps SQLite off the field's index, so that it starts from the filter's.
  const value = byIndex ? sql.ref<string>(field) : sql<string>`${sql.ref(field)} || ''`;
  const counts = items.select([value.as('value'), sql<number>`count(*)`.as('count')]).groupBy(value);
  return asOptions(await counts.execute());
}

function sumOf(counts: FilterOption[]): number {
  return counts.reduce((sum, { count }) => sum + count, 0);
}

function mondayOf(day: string, weeksBack = 0): string {
  const date = new Date(day);
  const daysBack = ((date.getUTCDay() + 6) % 7) + 7 * weeksBack;
  return new Date(date.getTime() - daysBack * DAY).toISOString().slice(0, 10);
}
