import { arrivalsWithin } from '#server/platform/arrivals.ts';
import { countRows, type Db, pluck } from '#server/platform/db.ts';
import type { Document } from '#server/platform/documents/collection.ts';
import { inBatches } from '#server/platform/pacing.ts';
import { type Reader, withoutCeiling } from '#server/platform/reader.ts';
import { DAY } from '#server/platform/time.ts';
import type { BriefLine } from '#shared/api/briefs.ts';
import { type Span, spanText } from '#shared/briefs.ts';
import { SEVERITY_LEVELS } from '#shared/feeds/events.ts';
import {
  ADVICE,
  EVENTS,
  FEED_KINDS,
  type FeedCollection,
  itemAddress,
  itemDate,
  type NewsCollection,
  VICTIMS,
} from '#shared/feeds/kinds.ts';
import { isFields, textAt } from '#shared/fields.ts';
import { addTo } from '#shared/lists.ts';
import { cut } from '#shared/text.ts';
import { DEFAULT_TLP } from '#shared/tlp.ts';
import { itemLink } from '#shared/web-link.ts';
import { writtenDay } from '#shared/written-dates.ts';
import { kevItem } from '../alerts/index.ts';
import { listExploited } from '../collector/index.ts';
import {
  documentsOf,
  feedItems,
  type Items,
  levelOfWeight,
  newestFirst,
  readableItems,
  weightOf,
} from '../feeds/index.ts';
import { asHeadlines, documentsFor, type Headline, leadOf } from '../knowledge/index.ts';
import { outletsOf } from './desk/reasons.ts';
import { isMarketing } from './marketing.ts';
import { inZone, type Listed, MOST_LINES, type Period } from './period.ts';

const NAMES_SHOWN = 6;
const TOP_STORIES = 6;
/** Stories are chosen from this many of the newest headlines. Older ones are only counted. */
const MOST_HEADLINES = 5000;
const ITEMS_AT_ONCE = 250;

/** A feed's screen, narrowed to the same items as the brief. */
export function screenAddress(path: string, span: Span, filters: Record<string, string> = {}): string {
  return `${path}?${new URLSearchParams({ ...filters, brief: spanText(span) })}`;
}

function itemsOf(db: Db, reader: Reader, collection: FeedCollection, period: Period): Items {
  const arrived = feedItems(db, reader, collection, { brief: [spanText(period)] });
  if (!period.orDated) return arrived;
  const { shape, statesAdvice } = FEED_KINDS[collection];
  let dated = feedItems(db, reader, collection)
    .where('date', '>=', period.from)
    .where('date', '<', period.to);
  if (shape === 'event')
    dated = dated.where('level', 'in', ['severe', 'extreme']).where('unverified', '=', 0);
  if (statesAdvice) dated = dated.where('data', 'like', '%"adviceChange":{%');
  return readableItems(db, reader).where('seq', 'in', arrived.select('seq').union(dated.select('seq')));
}

/** The documents of a query that is sorted by `newestFirst`. They are read in batches, since there may be thousands. */
async function readInSlices(db: Db, reader: Reader, items: Items): Promise<Document[]> {
  const documents: Document[] = [];
  for await (const seqs of inBatches(await pluck(items.select('seq')), ITEMS_AT_ONCE))
    documents.push(...(await documentsOf(newestFirst(readableItems(db, reader).where('seq', 'in', seqs)))));
  return documents;
}

function allOf(lines: BriefLine[]): Listed {
  return { lines, total: lines.length, withheld: 0 };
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

/** For each item that was news in the span: its highest weight, and whether it only worsened rather than arrived. */
async function newsOf(
  db: Db,
  stream: typeof EVENTS | 'kev',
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

/** The gravest first. Each shows its current level, and the level that it was listed for if that differs. */
export async function eventLines(db: Db, reader: Reader, period: Period): Promise<Listed> {
  const eventsFor = (viewer: Reader): Items => itemsOf(db, viewer, EVENTS, period);
  const news = await newsOf(db, EVENTS, period);
  const events = await readInSlices(db, reader, newestFirst(eventsFor(reader)));
  const publicIds = new Set(await pluck(eventsFor({ ...reader, ceiling: 'CLEAR' }).select('id')));
  const withheld =
    (await countRows(eventsFor(withoutCeiling(reader)))) - (await countRows(eventsFor(reader)));
  const lines = events.map((event): BriefLine => {
    const { weight, hasWorsened = false } = news.get(event.id) ?? { weight: weightOf(EVENTS, event) };
    const then = levelOfWeight(weight);
    const level = SEVERITY_LEVELS.find((known) => known === event.level);
    return {
      ...lineOf(event, [
        textAt(event, 'location'),
        textAt(event, 'source'),
        lateness(itemDate(EVENTS, event), period),
        hasWorsened && 'Worsened',
        level !== then && `Was ${then}`,
        event.unverified === true && 'Now unverified',
        event.ended === true && 'Ended',
      ]),
      level,
      // The map can't show an event without a position.
      ...(typeof event.latitude === 'number' && { address: itemAddress(EVENTS, event.id, '') }),
      // A staff report is confidential, unlike what a public feed says.
      ...(!publicIds.has(event.id) && { tlp: DEFAULT_TLP }),
    };
  });
  const gravity = ({ level = 'minor' }: BriefLine): number => SEVERITY_LEVELS.indexOf(level);
  lines.sort((one, other) => gravity(other) - gravity(one));
  return { lines, total: lines.length + withheld, withheld };
}

/** The strictest advice first, so that a shortened list keeps every "Do Not Travel". */
export async function adviceLines(db: Db, reader: Reader, period: Period): Promise<Listed> {
  const changes = await readInSlices(db, reader, newestFirst(itemsOf(db, reader, ADVICE, period)));
  const strictness = ({ adviceChange }: Document): number =>
    (isFields(adviceChange) && Number(adviceChange.to)) || 0;
  const lines = changes
    .sort((one, other) => strictness(other) - strictness(one))
    .map((item) => ({
      ...lineOf(item, [textAt(item, 'source'), lateness(textAt(item, 'date'), period)]),
      ...(Boolean(item.country) && { address: `/countries/${encodeURIComponent(textAt(item, 'country'))}` }),
    }));
  return allOf(lines);
}

export async function exploitedLines(db: Db, _reader: Reader, period: Period): Promise<Listed> {
  const news = await newsOf(db, 'kev', period);
  // The catalogue gives days, not times, so every day that the period touches counts.
  const isDated = (day: string | null): boolean =>
    day !== null && day >= period.from.slice(0, 10) && `${day}T00:00:00.000Z` < period.to;
  const lines = (await listExploited(db))
    .filter(({ cve, dateAdded }) => news.has(cve) || (period.orDated && isDated(dateAdded)))
    .map((entry) =>
      lineOf(kevItem(entry).item, [
        entry.dateAdded !== null && `Added ${writtenDay(entry.dateAdded)}`,
        entry.ransomware &&
          (news.get(entry.cve)?.hasWorsened ? 'Now used by ransomware' : 'Used by ransomware'),
      ]),
    );
  return allOf(lines);
}

/** A line for each of the busiest groups. */
export async function victimLines(db: Db, reader: Reader, period: Period): Promise<Listed> {
  const claims = itemsOf(db, reader, VICTIMS, period);
  const groups = await claims
    .select(({ fn }) => ['group', fn.countAll<number>().as('count')])
    .groupBy('group')
    .orderBy('count', 'desc')
    .orderBy('group')
    .execute();

  // One query for all the groups, since each would work out the period's claims again.
  const placed = claims.select(({ fn }) => [
    'group',
    'title',
    fn
      .agg<number>('row_number')
      .over((over) => over.partitionBy('group').orderBy('date', 'desc').orderBy('seq'))
      .as('place'),
  ]);
  const newest = await db
    .selectFrom(placed.as('placed'))
    .selectAll()
    .where('place', '<=', NAMES_SHOWN)
    .orderBy('place')
    .execute();

  const lines: BriefLine[] = [];
  for (const { group, count } of groups.slice(0, MOST_LINES)) {
    const names = newest.filter((claim) => claim.group === group).map(({ title }) => title || 'Unnamed');
    lines.push({
      id: group,
      title: `${cut(group, 100) || 'Unknown group'}: ${count} claimed`,
      detail: firstNames(names, count),
      count,
      tlp: 'CLEAR',
      // The screen has no filter for claims without a group.
      ...(group && { address: screenAddress(FEED_KINDS[VICTIMS].path, period, { group }) }),
    });
  }
  return { lines, total: groups.reduce((sum, { count }) => sum + count, 0), withheld: 0 };
}

/** A line for each of the most widely told stories. */
export async function storyLines(
  db: Db,
  reader: Reader,
  period: Period,
  collection: NewsCollection,
): Promise<Listed> {
  const items = itemsOf(db, reader, collection, period);
  const stories = new Map<number, Headline[]>();
  const newest = await pluck(newestFirst(items).limit(MOST_HEADLINES).select('seq'));
  for await (const seqs of inBatches(newest, ITEMS_AT_ONCE)) {
    for (const headline of await asHeadlines(newestFirst(readableItems(db, reader).where('seq', 'in', seqs))))
      if (headline.title.trim()) addTo(stories, headline.storySeq, headline);
  }
  const top = [...stories.values()]
    .filter((headlines) => !isMarketing(headlines))
    .map((headlines) => ({ headlines, outlets: outletsOf(headlines) }))
    .sort((one, other) => (other.outlets.length || 1) - (one.outlets.length || 1))
    .slice(0, TOP_STORIES)
    .flatMap((story) => {
      const lead = leadOf(story.headlines);
      return lead ? { ...story, lead } : [];
    });
  const leads = await documentsFor(
    db,
    reader,
    top.map(({ lead }) => lead),
  );
  const lines = top.flatMap(({ headlines, outlets, lead }) => {
    const item = leads.get(lead.seq);
    if (!item) return [];
    const details = [
      outlets.length > 1 && `${outlets.length} outlets`,
      firstNames(outlets),
      lateness(textAt(item, 'date'), period),
    ];
    return { ...lineOf(item, details), count: headlines.length };
  });
  return { lines, total: await countRows(items), withheld: 0 };
}
