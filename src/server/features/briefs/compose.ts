import type { Db } from '#server/platform/database/engine.ts';
import type { Filters } from '#server/platform/documents/collection.ts';
import type { Alert } from '#shared/api/alerts.ts';
import type { Brief, BriefLine, BriefSection } from '#shared/api/briefs.ts';
import type { Page } from '#shared/api/replies.ts';
import type { Role } from '#shared/api/session.ts';
import type { Span } from '#shared/briefs.ts';
import { DEFAULT_TLP, isWithin, TLP_LEVELS, type Tlp } from '#shared/tlp.ts';
import { listAlerts } from '../alerts/index.ts';
import { articleLines } from './articles.ts';
import {
  adviceLines,
  eventLines,
  exploitedLines,
  type Listed,
  screenAddress,
  storyLines,
  victimLines,
} from './feed-lines.ts';
import type { Period } from './period.ts';

const MOST_LINES = 25;

export interface BriefRequest extends Period {
  /** Whatever is marked above it is only counted. */
  ceiling: Tlp;
  /** An admin's alerts include those about sources. */
  role?: Role;
  /** Of a period that is over, it leaves out the alerts that were raised since. */
  isPast?: boolean;
  /** Cuts even the sections that no other screen lists, for a mail, which can link to the brief itself. */
  isShort?: boolean;
}

export async function composeBrief(db: Db, given: BriefRequest): Promise<Brief> {
  const span: Span = { from: new Date(given.from).toISOString(), to: new Date(given.to).toISOString() };
  const request = { ...given, ...span };

  function listed(all: BriefLine[], isCut = request.isShort): Listed & { withheld: number } {
    const allowed = all.filter(({ tlp }) => isWithin(tlp, request.ceiling));
    return {
      lines: isCut ? allowed.slice(0, MOST_LINES) : allowed,
      total: all.length,
      withheld: all.length - allowed.length,
    };
  }
  const news = { address: screenAddress('/news', span), withheld: 0 };

  const sections: BriefSection[] = [
    await alertSection(db, request),
    { id: 'events', title: 'Severe events', ...listed(await eventLines(db, request)) },
    {
      id: 'advice',
      title: 'Travel advice changes',
      address: screenAddress('/travel-advice', span),
      ...listed(await adviceLines(db, request), true),
    },
    {
      id: 'exploited',
      title: 'Newly exploited vulnerabilities',
      ...listed(await exploitedLines(db, request)),
    },
    {
      id: 'victims',
      title: 'Ransomware victims by group',
      address: screenAddress('/ransom-victims', span),
      withheld: 0,
      ...(await victimLines(db, request, MOST_LINES)),
    },
    {
      id: 'cyber_news',
      title: 'Top cyber stories',
      ...news,
      ...(await storyLines(db, request, 'cyber_news')),
    },
    {
      id: 'geo_news',
      title: 'Top geo-political stories',
      ...news,
      ...(await storyLines(db, request, 'geo_news')),
    },
    { id: 'articles', title: 'Our new articles', ...listed(await articleLines(db, request)) },
  ];

  const markings = new Set(sections.flatMap(({ lines }) => lines.map(({ tlp }) => tlp)));
  return { ...span, tlp: TLP_LEVELS.findLast((tlp) => markings.has(tlp)) ?? 'CLEAR', sections };
}

/** What the reader's bell counts. An alert stays in every brief until someone handles it, and is marked new in one. */
async function alertSection(db: Db, request: BriefRequest): Promise<BriefSection> {
  const { from, to, ceiling, role = 'user', isPast } = request;
  const isAllowed = isWithin(DEFAULT_TLP, ceiling);
  const filters = { status: ['open'], quiet: ['false'], ...(isPast && { before: [to] }) };
  const list = (more: Filters): Promise<Page<Alert>> =>
    listAlerts(
      db,
      { ceiling: DEFAULT_TLP, role },
      { filters: { ...filters, ...more }, limit: isAllowed ? MOST_LINES : 0, offset: 0 },
    );
  // The new ones come first, or a backlog of older ones would cut them out of every brief.
  const { items: fresh } = await list({ since: [from], before: [to] });
  const { items, total } = await list({});
  const alerts = [...fresh, ...items.filter(({ id }) => !fresh.some((alert) => alert.id === id))];
  const lines = alerts.slice(0, MOST_LINES).map(({ id, title, reason, condition, level, link }, index) => ({
    id,
    title: title || 'Untitled',
    // Someone has taken such an alert on, so it is still open.
    detail: condition ? `${reason} · Now ${condition}` : reason,
    level,
    link,
    isNew: index < fresh.length,
    tlp: DEFAULT_TLP,
    address: `/alerts?alert=${id}`,
  }));
  return {
    id: 'alerts',
    title: 'Open alerts',
    address: isPast ? `/alerts?${new URLSearchParams({ before: to })}` : '/alerts',
    lines,
    total,
    withheld: isAllowed ? 0 : total,
  };
}
