import type { Db } from '#server/platform/database/engine.ts';
import type { Filters } from '#server/platform/documents/collection.ts';
import { inSlices } from '#server/platform/pacing.ts';
import { type Reader, withoutCeiling } from '#server/platform/reader.ts';
import type { Alert } from '#shared/api/alerts.ts';
import type { Brief, BriefSection } from '#shared/api/briefs.ts';
import type { Page } from '#shared/api/replies.ts';
import type { Span } from '#shared/briefs.ts';
import { ADVICE, FEED_KINDS, VICTIMS } from '#shared/feeds/kinds.ts';
import { TLP_LEVELS } from '#shared/tlp.ts';
import { listAlerts } from '../alerts/index.ts';
import { maySeeWatchlist, WATCHLIST_TLP } from '../watchlist/index.ts';
import { articleLines } from './articles.ts';
import {
  adviceLines,
  eventLines,
  exploitedLines,
  screenAddress,
  storyLines,
  victimLines,
} from './feed-lines.ts';
import type { Listed, Period } from './period.ts';

const MOST_LINES = 25;

export interface BriefRequest extends Period {
  /** The period is over, so alerts that were raised after it are left out. */
  isPast?: boolean;
  /** For a mail, which links to the whole brief: cuts every section to its first lines. */
  isShort?: boolean;
}

/** What is above the reader's ceiling is counted, but has no line. */
export async function composeBrief(db: Db, reader: Reader, given: BriefRequest): Promise<Brief> {
  const span: Span = { from: new Date(given.from).toISOString(), to: new Date(given.to).toISOString() };
  const request = { ...given, ...span };

  const shortened = (listed: Listed, isCut = request.isShort): Listed =>
    isCut ? { ...listed, lines: listed.lines.slice(0, MOST_LINES) } : listed;
  const address = screenAddress(FEED_KINDS.cyber_news.path, span);

  const makers: (() => Promise<BriefSection>)[] = [
    () => alertSection(db, reader, request),
    async () => ({
      id: 'events',
      title: 'Severe events',
      ...shortened(await eventLines(db, reader, request)),
    }),
    async () => ({
      id: 'advice',
      title: 'Travel advice changes',
      address: screenAddress(FEED_KINDS[ADVICE].path, span),
      ...shortened(await adviceLines(db, reader, request), true),
    }),
    async () => ({
      id: 'exploited',
      title: 'Newly exploited vulnerabilities',
      ...shortened(await exploitedLines(db, request)),
    }),
    async () => ({
      id: 'victims',
      title: 'Ransomware victims by group',
      address: screenAddress(FEED_KINDS[VICTIMS].path, span),
      ...(await victimLines(db, reader, request, MOST_LINES)),
    }),
    async () => ({
      id: 'cyber_news',
      title: 'Top cyber stories',
      address,
      ...(await storyLines(db, reader, request, 'cyber_news')),
    }),
    async () => ({
      id: 'geo_news',
      title: 'Top geo-political stories',
      address,
      ...(await storyLines(db, reader, request, 'geo_news')),
    }),
    async () => ({
      id: 'articles',
      title: 'Our new articles',
      ...shortened(await articleLines(db, reader, request)),
    }),
  ];
  const sections: BriefSection[] = [];
  for await (const make of inSlices(makers)) sections.push(await make());

  const markings = new Set(sections.flatMap(({ lines }) => lines.map(({ tlp }) => tlp)));
  return { ...span, tlp: TLP_LEVELS.findLast((tlp) => markings.has(tlp)) ?? 'CLEAR', sections };
}

/** The same alerts that the bell counts. One stays in every brief until it is handled, and is marked new in the first. */
async function alertSection(
  db: Db,
  reader: Reader,
  { from, to, isPast }: BriefRequest,
): Promise<BriefSection> {
  const filters = { status: ['open'], quiet: ['false'], ...(isPast && { before: [to] }) };
  const list = (more: Filters): Promise<Page<Alert>> =>
    listAlerts(db, reader, { filters: { ...filters, ...more }, limit: MOST_LINES, offset: 0 });
  // The new ones come first, or a backlog of older ones would cut them out of every brief.
  const { items: fresh } = await list({ since: [from], before: [to] });
  const { items, total: readable } = await list({});
  const withheld = maySeeWatchlist(reader)
    ? 0
    : (await listAlerts(db, withoutCeiling(reader), { filters, limit: 0, offset: 0 })).total;
  const alerts = [...fresh, ...items.filter(({ id }) => !fresh.some((alert) => alert.id === id))];
  const lines = alerts.slice(0, MOST_LINES).map(({ id, title, reason, condition, level, link }, index) => ({
    id,
    title: title || 'Untitled',
    // An alert with a condition stays open only because someone has taken it on.
    detail: condition ? `${reason} · Now ${condition}` : reason,
    level,
    link,
    isNew: index < fresh.length,
    tlp: WATCHLIST_TLP,
    address: `/alerts?alert=${id}`,
  }));
  return {
    id: 'alerts',
    title: 'Open alerts',
    address: isPast ? `/alerts?${new URLSearchParams({ before: to })}` : '/alerts',
    lines,
    total: readable + withheld,
    withheld,
  };
}
