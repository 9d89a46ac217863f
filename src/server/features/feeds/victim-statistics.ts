import type { Db } from '#server/platform/database/engine.ts';
import { untilChanged } from '#server/platform/database/remembered.ts';
import { DAY } from '#server/platform/time.ts';
import type { VictimStatistics } from '#shared/api/feeds.ts';
import type { Filters } from '../collections/index.ts';
import { itemsMatching, newestFirst } from './list.ts';
import { countBy } from './options.ts';

const WEEKS = 26;
const GROUPS = 10;

export function countVictims(db: Db, filters: Filters): Promise<VictimStatistics> {
  return untilChanged(db, 'ransomlook_news', ['statistics', filters], () => count(db, filters));
}

async function count(db: Db, filters: Filters): Promise<VictimStatistics> {
  const victims = itemsMatching(db, 'ransomlook_news', filters);
  const newest = await newestFirst(victims).select('day').limit(1).executeTakeFirst();
  if (!newest?.day) return { weeks: [], groups: [] };

  const mondays = Array.from({ length: WEEKS }, (_, week) => mondayOf(newest.day, WEEKS - 1 - week));
  const recent = victims.where('date', '>=', mondayOf(newest.day, WEEKS - 1));
  const days = await countBy(recent, 'day');
  const groups = await countBy(recent, 'group');
  return {
    weeks: mondays.map((monday) => ({
      value: monday,
      count: days
        .filter(({ value }) => mondayOf(value) === monday)
        .reduce((sum, { count }) => sum + count, 0),
    })),
    groups: groups.sort((one, other) => other.count - one.count).slice(0, GROUPS),
  };
}

function mondayOf(day: string, weeksBack = 0): string {
  const date = new Date(day);
  const daysBack = ((date.getUTCDay() + 6) % 7) + 7 * weeksBack;
  return new Date(date.getTime() - daysBack * DAY).toISOString().slice(0, 10);
}
