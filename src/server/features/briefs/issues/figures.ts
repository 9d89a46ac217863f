import { sql } from 'kysely';
import { countRows, type Db, engineOf, pluck } from '#server/platform/db.ts';
import { DAY } from '#server/platform/time.ts';
import type { IssueFigure, IssueTrend } from '#shared/api/brief-issues.ts';
import type { Flaw } from '#shared/api/flaws.ts';
import { ISSUE_LIMITS } from '#shared/brief-issues.ts';
import type { Span } from '#shared/briefs.ts';
import { EVENTS, type FeedCollection, VICTIMS } from '#shared/feeds/kinds.ts';
import { flawsFixedIn, incidentsHandledIn, overdueFlaws, readableAlerts } from '../../alerts/index.ts';
import { cutoffOf, listExploited } from '../../collector/index.ts';
import { feedItems, type Items } from '../../feeds/index.ts';
import { FOR_ISSUES, fitted, headlineOf } from './facts.ts';

/* The numbers of an issue, which nobody edits. */

const WEEKS = 8;
const FEWEST_WEEKS = 4;

function figureOf(
  id: IssueFigure['id'],
  labels: [string, string],
  count: number,
  names: string[],
): IssueFigure {
  const examples = names.slice(0, ISSUE_LIMITS.examples).map((name) => fitted(name, ISSUE_LIMITS.example));
  return { id, label: labels[count === 1 ? 0 : 1], count, examples };
}

function nameOfFlaw({ cve, products: [product] }: Flaw): string {
  return product ? `${cve} in ${product.name}` : cve;
}

export async function whatWeDid(db: Db, { from, to }: Span): Promise<IssueFigure[]> {
  const incidents = await incidentsHandledIn(db, FOR_ISSUES, from, to);
  const handled = incidents.filter(({ kind }) => kind !== 'old entries').map(headlineOf);
  const fixed = await flawsFixedIn(db, FOR_ISSUES, { since: from, before: to });
  const overdue = await overdueFlaws(db, FOR_ISSUES);
  return [
    figureOf('handled', ['Incident handled', 'Incidents handled'], handled.length, handled),
    figureOf(
      'fixed',
      ['Flaw patched or mitigated', 'Flaws patched or mitigated'],
      fixed.total,
      fixed.items.map(nameOfFlaw),
    ),
    figureOf('overdue', ['Flaw overdue', 'Flaws overdue'], overdue.total, overdue.items.map(nameOfFlaw)),
  ];
}

/** In whole UTC days, so that they don't shift while an issue is being written. */
function weeksUntil(end: string): Span[] {
  const dayAt = (weeksBack: number): string =>
    new Date(Date.parse(end) + DAY - weeksBack * 7 * DAY).toISOString().slice(0, 10);
  return Array.from({ length: WEEKS }, (_, index) => ({
    from: dayAt(WEEKS - index),
    to: dayAt(WEEKS - index - 1),
  }));
}

/** Without what was matched from history, or was only ever minor. */
async function countIncidents(db: Db, { from, to }: Span): Promise<number> {
  const field = engineOf(db).jsonField;
  const [count = 0] = await pluck(
    readableAlerts(db, FOR_ISSUES)
      .select(({ fn }) => fn.count<number>('incidentId').distinct().as('count'))
      .where('raisedAt', '>=', from)
      .where('raisedAt', '<', to)
      .where(sql`coalesce(${field('data', 'quiet')}, '')`, '!=', 'history')
      .where(field('data', 'worstLevel'), '!=', 'minor'),
  );
  return count;
}

/**
 * Weeks whose items have expired would look like a rise, so they are left out. So is a trend whose earlier weeks are all nil,
 * and one whose feed has nothing at all for the last week: a feed that has stopped would look like a fall.
 */
export async function trendsUntil(db: Db, end: string): Promise<IssueTrend[]> {
  const spans = weeksUntil(end);
  const exploited = await listExploited(db, spans[0]?.from);
  const dated = (feed: FeedCollection, { from, to }: Span): Items =>
    feedItems(db, FOR_ISSUES, feed).where('date', '>=', from).where('date', '<', to);
  const series: [
    id: string,
    title: string,
    count: (week: Span) => number | Promise<number>,
    feed?: FeedCollection,
  ][] = [
    ['incidents', 'Our incidents', (week) => countIncidents(db, week)],
    [
      'events',
      'Severe events',
      (week) =>
        countRows(
          dated(EVENTS, week).where('level', 'in', ['severe', 'extreme']).where('unverified', '=', 0),
        ),
      EVENTS,
    ],
    ['victims', 'Ransomware victims', (week) => countRows(dated(VICTIMS, week)), VICTIMS],
    [
      'exploited',
      'Newly exploited flaws',
      ({ from, to }) => exploited.filter(({ dateAdded: day }) => day && day >= from && day < to).length,
    ],
  ];

  const trends: IssueTrend[] = [];
  for (const [id, title, countIn, feed] of series) {
    const keptFrom = feed && (await cutoffOf(db, feed));
    const kept = spans.filter(({ from }) => !keptFrom || from >= keptFrom);
    const last = kept.at(-1);
    if (!last || kept.length < FEWEST_WEEKS) continue;
    if (feed && !(await dated(feed, last).select('seq').limit(1).executeTakeFirst())) continue;
    const weeks: IssueTrend['weeks'] = [];
    for (const span of kept) weeks.push({ from: span.from, count: await countIn(span) });
    if (weeks.slice(0, -1).some(({ count }) => count > 0)) trends.push({ id, title, weeks });
  }
  return trends;
}
