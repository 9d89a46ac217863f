import { arrivalsWithin } from '#server/platform/arrivals.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { countRows } from '#server/platform/database/rows.ts';
import type { Document } from '#server/platform/documents/collection.ts';
import { DAY } from '#server/platform/time.ts';
import type { BriefLine } from '#shared/api/briefs.ts';
import { type Span, spanText } from '#shared/briefs.ts';
import { SEVERITY_LEVELS } from '#shared/feeds/events.ts';
import type { FeedCollection, NewsCollection } from '#shared/feeds/kinds.ts';
import { isFields, textAt } from '#shared/fields.ts';
import { cut } from '#shared/text.ts';
import { DEFAULT_TLP } from '#shared/tlp.ts';
import { itemLink } from '#shared/web-link.ts';
import { writtenDay } from '#shared/written-dates.ts';
import { kevItem } from '../alerts/index.ts';
import { listExploited } from '../collector/index.ts';
import {
  documentsOf,
  itemsMatching,
  levelOfWeight,
  newestFirst,
  publicUnlessCleared,
  weightOf,
} from '../feeds/index.ts';
import { inZone, type Period } from './period.ts';
import { storiesIn } from './stories.ts';

const NAMES_SHOWN = 6;
const TOP_STORIES = 6;
/** Stories are made from the newest so many. The rest are still counted. */
const MOST_HEADLINES = 5000;

type Items = ReturnType<typeof itemsMatching>;

/** A section's first lines, and how many items it has in all. */
export interface Listed {
  lines: BriefLine[];
  total: number;
}

/** A feed's screen, narrowed to the same items as the brief. */
export function screenAddress(path: string, span: Span, filters: Record<string, string> = {}): string {
  return `${path}?${new URLSearchParams({ ...filters, brief: spanText(span) })}`;
}

function itemsOf(db: Db, collection: FeedCollection, period: Period): Items {
  const arrived = itemsMatching(db, collection, { brief: [spanText(period)] });
  if (!period.orDated) return arrived;
  let dated = itemsMatching(db, collection, {})
    .where('date', '>=', period.from)
    .where('date', '<', period.to);
  if (collection === 'scraped_events')
    dated = dated.where('level', 'in', ['severe', 'extreme']).where('unverified', '=', 0);
  if (collection === 'travel_advice') dated = dated.where('data', 'like', '%"adviceChange":{%');
  return db.selectFrom('feed_items').where('seq', 'in', arrived.select('seq').union(dated.select('seq')));
}

function lineOf(item: Document, details: (string | false)[]): BriefLine {
  return {
    id: item.id,
    title: cut(textAt(item, 'title').trim(), 300) || 'Untitled',
    detail: cut(details.filter(Boolean).join(' · '), 500),
    tlp: 'CLEAR',
    link: itemLink(item),
  };
}

/** An item that came late says so, or it would pass for today's. */
function lateness(date: string, { from, timeZone }: Period): string | false {
  const isLate = /^\d{4}-\d\d-\d\d/.test(date) && Date.parse(date) < Date.parse(from) - DAY;
  return isLate && `Dated ${date.includes('T') ? inZone(date, timeZone).day : writtenDay(date)}`;
}

function firstNames(names: string[], total = names.length): string {
  const shown = names.slice(0, NAMES_SHOWN).map((name) => cut(name, 80));
  return shown.join(', ') + (total > shown.length ? ` and ${total - shown.length} more` : '');
}

/** For each thing that was news in the span: the most that it weighed, and whether it was known before. */
async function newsOf(
  db: Db,
  stream: 'scraped_events' | 'kev',
  span: Span,
): Promise<Map<string, { weight: number; hasWorsened: boolean }>> {
  const news = new Map<string, { weight: number; hasWorsened: boolean }>();
  const rows = await arrivalsWithin(db, stream, span)
    .select(['key', 'kind', 'weight'])
    .orderBy('weight')
    .execute();
  for (const { key, kind, weight } of rows)
    news.set(key, { weight, hasWorsened: kind === 'worsened' && news.get(key)?.hasWorsened !== false });
  return news;
}

/** The gravest first. Each has its level of now, and says so if that is not the one for which it is listed. */
export async function eventLines(db: Db, period: Period): Promise<BriefLine[]> {
  const news = await newsOf(db, 'scraped_events', period);
  const events = await documentsOf(newestFirst(itemsOf(db, 'scraped_events', period)));
  const published = await publicUnlessCleared(itemsOf(db, 'scraped_events', period), 'CLEAR')
    .select('id')
    .execute();
  const publicIds = new Set(published.map(({ id }) => id));
  const lines = events.map((event): BriefLine => {
    const { weight, hasWorsened = false } = news.get(event.id) ?? {
      weight: weightOf('scraped_events', event),
    };
    const then = levelOfWeight(weight);
    const level = SEVERITY_LEVELS.find((known) => known === event.level);
    return {
      ...lineOf(event, [
        textAt(event, 'location'),
        textAt(event, 'source'),
        lateness(textAt(event, 'event_date'), period),
        hasWorsened && 'Worsened',
        level !== then && `Was ${then}`,
        event.unverified === true && 'Now unverified',
        event.ended === true && 'Ended',
      ]),
      level,
      // The map can't show an event without a position.
      ...(typeof event.latitude === 'number' && { address: `/?${new URLSearchParams({ event: event.id })}` }),
      // What staff wrote is ours, not a public feed's.
      ...(!publicIds.has(event.id) && { tlp: DEFAULT_TLP }),
    };
  });
  const gravity = ({ level = 'minor' }: BriefLine): number => SEVERITY_LEVELS.indexOf(level);
  return lines.sort((one, other) => gravity(other) - gravity(one));
}

/** The strictest advice first, so that a cut never costs a "Do Not Travel" for the sake of an easing. */
export async function adviceLines(db: Db, period: Period): Promise<BriefLine[]> {
  const changes = await documentsOf(newestFirst(itemsOf(db, 'travel_advice', period)));
  const strictness = ({ adviceChange }: Document): number =>
    (isFields(adviceChange) && Number(adviceChange.to)) || 0;
  return changes
    .sort((one, other) => strictness(other) - strictness(one))
    .map((item) => ({
      ...lineOf(item, [textAt(item, 'source'), lateness(textAt(item, 'date'), period)]),
      ...(Boolean(item.country) && { address: `/countries/${encodeURIComponent(textAt(item, 'country'))}` }),
    }));
}

export async function exploitedLines(db: Db, period: Period): Promise<BriefLine[]> {
  const news = await newsOf(db, 'kev', period);
  // The catalogue gives days, not times, so every day that the period touches counts.
  const isDated = (day: string | null): boolean =>
    day !== null && day >= period.from.slice(0, 10) && `${day}T00:00:00.000Z` < period.to;
  return (await listExploited(db))
    .filter(({ cve, dateAdded }) => news.has(cve) || (period.orDated && isDated(dateAdded)))
    .map((entry) =>
      lineOf(kevItem(entry).item, [
        entry.dateAdded !== null && `Added ${writtenDay(entry.dateAdded)}`,
        entry.ransomware &&
          (news.get(entry.cve)?.hasWorsened ? 'Now used by ransomware' : 'Used by ransomware'),
      ]),
    );
}

/** A line for each of the busiest groups. */
export async function victimLines(db: Db, period: Period, most: number): Promise<Listed> {
  const claims = itemsOf(db, 'ransomlook_news', period);
  const groups = await claims
    .select(({ fn }) => ['group', fn.countAll<number>().as('count')])
    .groupBy('group')
    .orderBy('count', 'desc')
    .orderBy('group')
    .execute();

  const lines: BriefLine[] = [];
  for (const { group, count } of groups.slice(0, most)) {
    const named = await newestFirst(claims.where('group', '=', group))
      .select('title')
      .limit(NAMES_SHOWN)
      .execute();
    lines.push({
      id: group,
      title: `${cut(group, 100) || 'Unknown group'}: ${count} claimed`,
      detail: firstNames(
        named.map(({ title }) => title || 'Unnamed'),
        count,
      ),
      count,
      tlp: 'CLEAR',
      // The screen has no filter for claims without a group.
      ...(group && { address: screenAddress('/ransom-victims', period, { group }) }),
    });
  }
  return { lines, total: groups.reduce((sum, { count }) => sum + count, 0) };
}

/** A line for each of the most widely told stories. */
export async function storyLines(db: Db, period: Period, collection: NewsCollection): Promise<Listed> {
  const items = itemsOf(db, collection, period);
  const headlines = (await documentsOf(newestFirst(items).limit(MOST_HEADLINES)))
    .map((item) => ({ item, title: cut(textAt(item, 'title'), 300), source: textAt(item, 'source') }))
    .filter(({ title }) => title.trim());
  const lines = (await storiesIn(headlines)).slice(0, TOP_STORIES).map(({ lead, outlets, count }) => ({
    ...lineOf(lead.item, [
      outlets.length > 1 && `${outlets.length} outlets`,
      firstNames(outlets.filter(Boolean)),
      lateness(textAt(lead.item, 'date'), period),
    ]),
    count,
  }));
  return { lines, total: await countRows(items) };
}
