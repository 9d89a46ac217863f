import type { Db } from '#server/platform/db.ts';
import { inSlices } from '#server/platform/pacing.ts';
import { type Reader, withoutCeiling } from '#server/platform/reader.ts';
import type { Alert } from '#shared/api/alerts.ts';
import type { Brief, BriefLine, BriefSection } from '#shared/api/briefs.ts';
import type { Incident, IncidentFilters } from '#shared/api/incidents.ts';
import type { Page } from '#shared/api/replies.ts';
import { isWeekly, type Span } from '#shared/briefs.ts';
import type { FeedCollection, NewsCollection } from '#shared/feeds/kinds.ts';
import { ADVICE, FEED_KINDS, STORY_FEEDS, VICTIMS } from '#shared/feeds/kinds.ts';
import { firstOfEach } from '#shared/lists.ts';
import { withoutPhoneNumbers } from '#shared/phone-numbers.ts';
import { TLP_LEVELS } from '#shared/tlp.ts';
import { lastRaisedAt, listIncidents } from '../alerts/index.ts';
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
import { type Listed, MOST_LINES, type Period } from './period.ts';

export interface BriefRequest extends Period {
  /** The period is over, so alerts that were raised after it are left out. */
  isPast?: boolean;
  /** For a mail, which links to the whole brief: cuts every section to its first lines. */
  isShort?: boolean;
}

interface Section extends Pick<BriefSection, 'id' | 'title'> {
  list(db: Db, reader: Reader, period: Period): Promise<Listed>;
  /** The feed whose screen can show the same items. */
  screen?: FeedCollection;
}

/** Those that follow the alerts, in order. */
const SECTIONS: Section[] = [
  { id: 'events', title: 'Severe events', list: eventLines },
  { id: 'advice', title: 'Travel advice changes', list: adviceLines, screen: ADVICE },
  { id: 'exploited', title: 'Newly exploited vulnerabilities', list: exploitedLines },
  { id: 'victims', title: 'Ransomware victims by group', list: victimLines, screen: VICTIMS },
  ...STORY_FEEDS.map(storiesOf),
  { id: 'articles', title: 'Our new articles', list: articleLines },
];

function storiesOf(feed: NewsCollection): Section {
  const list: Section['list'] = (db, reader, period) => storyLines(db, reader, period, feed);
  return { id: feed, title: FEED_KINDS[feed].stories ?? '', list, screen: feed };
}

/** What is above the reader's ceiling is counted, but has no line. */
export async function composeBrief(db: Db, reader: Reader, given: BriefRequest): Promise<Brief> {
  const span: Span = { from: new Date(given.from).toISOString(), to: new Date(given.to).toISOString() };
  const request = { ...given, ...span };

  const sections = [await alertSection(db, reader, request)];
  for await (const { id, title, list, screen } of inSlices(SECTIONS)) {
    const listed = await list(db, reader, request);
    const address = screen && screenAddress(FEED_KINDS[screen].path, span);
    // A section that links to a screen is always cut, since the rest can be read there.
    const lines = request.isShort || screen ? listed.lines.slice(0, MOST_LINES) : listed.lines;
    sections.push({ id, title, ...(address && { address }), ...listed, lines });
  }

  if (isWeekly(span)) for (const section of sections) section.lines = section.lines.map(withoutContacts);

  const markings = new Set(sections.flatMap(({ lines }) => lines.map(({ tlp }) => tlp)));
  return { ...span, tlp: TLP_LEVELS.findLast((tlp) => markings.has(tlp)) ?? 'CLEAR', sections };
}

/** How to reach someone ends an alert's reason. */
const CONTACT = /\. (Contact|There): .*?(?= · (Now \w+|Also concerns )|$)/s;

/** A day's brief is for whoever must make the calls. A week's is passed around. */
function withoutContacts(line: BriefLine): BriefLine {
  const detail = withoutPhoneNumbers(line.detail.replace(CONTACT, ''));
  return { ...line, title: withoutPhoneNumbers(line.title), detail };
}

const WATCHES_NAMED = 4;

/** Whether it counts, and was raised or reopened in the period. */
function isNewIn({ from, to }: Span, alert: Alert): boolean {
  return !alert.quiet && lastRaisedAt(alert) >= from && lastRaisedAt(alert) < to;
}

/**
 * Tells of its alerts that count and were raised by `until`: one in full, and the other watches by name. That one is
 * the gravest, but a new one of the same level comes first, or today's aftershock would read as last week's earthquake.
 */
function incidentLine({ title, level, link, alerts }: Incident, period: Span, until?: string): BriefLine[] {
  const counting = alerts.filter((alert) => !alert.quiet && (!until || lastRaisedAt(alert) < until));
  const news = counting.filter((alert) => isNewIn(period, alert) && alert.level === counting[0]?.level);
  const byWatch = firstOfEach(
    counting.length > 0 ? [...news, ...counting] : alerts,
    ({ watchId }) => watchId,
  );
  const [lead, ...others] = byWatch.slice(0, WATCHES_NAMED);
  if (!lead) return [];
  const more = byWatch.length > WATCHES_NAMED ? ` and ${byWatch.length - WATCHES_NAMED} more` : '';
  const details = [
    lead.reason,
    // An alert with a condition stays open only because someone has taken it on.
    lead.condition && `Now ${lead.condition}`,
    others.length > 0 && `Also concerns ${others.map(({ watchName }) => watchName).join(', ')}${more}`,
  ];
  return [
    {
      id: lead.id,
      title: title || 'Untitled',
      detail: details.filter(Boolean).join(' · '),
      level,
      link,
      isNew: alerts.some((alert) => isNewIn(period, alert)),
      alertIds: [lead, ...others].map(({ id }) => id),
      tlp: WATCHLIST_TLP,
      address: `/alerts?alert=${lead.id}`,
    },
  ];
}

/** The incidents that the bell counts. One stays in every brief until it is handled, and is new in those that it was raised in. */
async function alertSection(
  db: Db,
  reader: Reader,
  { from, to, isPast }: BriefRequest,
): Promise<BriefSection> {
  const filters = { status: 'open', quiet: 'false', ...(isPast && { before: to }), offset: 0 } as const;
  const list = (more: IncidentFilters): Promise<Page<Incident>> =>
    listIncidents(db, reader, { ...filters, ...more, limit: MOST_LINES });
  // The new ones come first, or a backlog of older ones would cut them out of every brief.
  const fresh = (await list({ since: from, before: to })).items.filter(({ alerts }) =>
    alerts.some((alert) => isNewIn({ from, to }, alert)),
  );
  const { items, total: readable } = await list({});
  const withheld = maySeeWatchlist(reader)
    ? 0
    : (await listIncidents(db, withoutCeiling(reader), { ...filters, limit: 0 })).total;
  const lines = [...fresh, ...items.filter(({ id }) => !fresh.some((incident) => incident.id === id))]
    .slice(0, MOST_LINES)
    .flatMap((incident) => incidentLine(incident, { from, to }, filters.before));
  return {
    id: 'alerts',
    title: 'Open alerts',
    address: isPast ? `/alerts?${new URLSearchParams({ before: to })}` : '/alerts',
    lines,
    total: readable + withheld,
    withheld,
  };
}
