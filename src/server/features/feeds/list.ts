import { sql } from 'kysely';
import type { Db } from '#server/platform/database/engine.ts';
import { untilChanged } from '#server/platform/database/remembered.ts';
import { countRows } from '#server/platform/database/rows.ts';
import type { Document, Filters, ListQuery } from '#server/platform/documents/collection.ts';
import { DAY, timestamp } from '#server/platform/time.ts';
import type { FilterOption, OptionField, VictimStatistics } from '#shared/api/feeds.ts';
import type { Page } from '#shared/api/replies.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import { DEFAULT_TLP, isWithin, type Tlp } from '#shared/tlp.ts';
import { documentsOf, isOurOwn, itemsMatching, newestFirst, publicUnlessCleared } from './readable.ts';
import { tallyBy } from './tallies.ts';

export async function listItems(
  db: Db,
  collection: FeedCollection,
  query: ListQuery,
  ceiling: Tlp,
): Promise<Page<Document>> {
  const matching = publicUnlessCleared(itemsMatching(db, collection, query.filters), ceiling);
  const items = await documentsOf(newestFirst(matching).limit(query.limit).offset(query.offset));
  // What a reader has seen changes while the feed does not, so that count can't be remembered.
  if (query.filters.newTo) return { items, total: await countRows(matching) };
  const isFiltered = Object.values(query.filters).some(Boolean);
  const total = isFiltered
    ? await untilChanged(db, collection, [query.filters, ceiling], () => countRows(matching))
    : await countAll(db, collection, ceiling);
  return { items, total };
}

async function countAll(db: Db, collection: FeedCollection, ceiling: Tlp): Promise<number> {
  const bySource = await tallyBy(db, collection, 'source');
  const withheld = isWithin(DEFAULT_TLP, ceiling)
    ? 0
    : await countRows(itemsMatching(db, collection, {}).where(isOurOwn));
  return [...bySource.values()].reduce((sum, count) => sum + count, 0) - withheld;
}

export async function readItem(
  db: Db,
  collection: FeedCollection,
  id: string,
  ceiling: Tlp = 'RED',
): Promise<Document | undefined> {
  const [item] = await documentsOf(
    publicUnlessCleared(itemsMatching(db, collection, {}), ceiling).where('id', '=', id),
  );
  return item;
}

const { compare } = new Intl.Collator('en');

/** As specified, empty and 'Unknown' values are left out. Sorted here, because the two databases order letters differently. */
function asOptions(counts: FilterOption[]): FilterOption[] {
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

const WEEKS = 26;
const GROUPS = 10;

export function countVictims(db: Db, filters: Filters): Promise<VictimStatistics> {
  const today = timestamp().slice(0, 10);
  return untilChanged(db, 'ransomlook_news', ['statistics', filters, today], () => count(db, filters, today));
}

/** The charts end today, whatever the claims are dated. */
async function count(db: Db, filters: Filters, today: string): Promise<VictimStatistics> {
  const mondays = Array.from({ length: WEEKS }, (_, week) => mondayOf(today, WEEKS - 1 - week));
  const recent = itemsMatching(db, 'ransomlook_news', filters)
    .where('date', '>=', mondayOf(today, WEEKS - 1))
    .where('date', '<=', `${today}T23:59:59.999Z`);
  const days = await countBy(recent, 'day');
  const groups = await countBy(recent, 'group');
  const daysByWeek = days.map(({ value, count }) => ({ monday: mondayOf(value), count }));
  return {
    weeks: mondays.map((value) => ({
      value,
      count: daysByWeek.filter(({ monday }) => monday === value).reduce((sum, { count }) => sum + count, 0),
    })),
    groups: groups.sort((one, other) => other.count - one.count).slice(0, GROUPS),
  };
}

async function countBy(items: ReturnType<typeof itemsMatching>, field: OptionField): Promise<FilterOption[]> {
  // The expression keeps SQLite off the field's index, so that it reads only the recent dates.
  const value = sql<string>`${sql.ref(field)} || ''`;
  const counts = items.select([value.as('value'), sql<number>`count(*)`.as('count')]).groupBy(value);
  return asOptions(await counts.execute());
}

function mondayOf(day: string, weeksBack = 0): string {
  const date = new Date(day);
  const daysBack = ((date.getUTCDay() + 6) % 7) + 7 * weeksBack;
  return new Date(date.getTime() - daysBack * DAY).toISOString().slice(0, 10);
}
