import { sql } from 'kysely';
import type { Db } from '#server/platform/database/engine.ts';
import { untilChanged } from '#server/platform/database/remembered.ts';
import type { Filters } from '#server/platform/documents/collection.ts';
import { DAY, timestamp } from '#server/platform/time.ts';
import type { FilterOption, OptionField, VictimStatistics } from '#shared/api/feeds.ts';
import { asOptions } from './options.ts';
import { itemsMatching } from './readable.ts';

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
