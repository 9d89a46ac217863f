import type { SavedArticle } from '#server/platform/portal.ts';
import type { Alert } from '#shared/api/alerts.ts';
import type { Page } from '#shared/api/replies.ts';
import type { Notice } from '#shared/api/review.ts';
import { viewAddress } from '#shared/articles/addresses.ts';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { wordNotice } from '#shared/articles/notices.ts';
import { isIndicator } from '#shared/entities.ts';
import type { SeverityLevel } from '#shared/feeds/events.ts';
import { defang } from '#shared/indicators/defang.ts';
import { extract } from '#shared/indicators/extract.ts';
import { sentLink } from '#shared/sent-links.ts';
import { finish } from '#shared/steps.ts';
import { counted, cut, oneLine } from '#shared/text.ts';
import { DEFAULT_TLP, TLP_LEVELS, type Tlp } from '#shared/tlp.ts';
import { writtenDate } from '#shared/written-dates.ts';
import type { SharingNews } from '../exchange/index.ts';

/** `title`, `detail` and `further` are outside text, which each format must keep from becoming markup. */
export interface Entry {
  title: string;
  detail: string;
  /** An incident's other sites, travellers or watches, a line for each. */
  further?: string[];
  url: string;
  /** Absent when the entry holds nothing confidential. */
  tlp?: Tlp;
  sharing?: SharingNews;
}

/** What a program is told of an incident. Above the ceiling it has only the first three. */
interface IncidentFacts {
  summary: string;
  level: SeverityLevel;
  count: number;
  id?: string;
  title?: string;
  url?: string;
  alertIds?: string[];
}

export interface Part {
  /** Counts only. */
  heading: string;
  /** The gravest thing, in words that identify nothing. */
  lead?: string;
  link: { label: string; url: string };
  /** Includes what is above the ceiling, which has no entry. */
  count: number;
  entries: Entry[];
  /** For a part whose entries are incidents. Above the ceiling it has a total, and no items. */
  alerts?: Page<Alert & { url: string }>;
  incidents?: IncidentFacts[];
}

/** Holds only what its reader may see, so no format can leak anything else. */
export interface Message {
  productName: string;
  parts: Part[];
}

/** Readers have no Daily Brief, so their link leads to `list`. */
export function articlesPart({ items, total }: Page<SavedArticle>, portalUrl: string, list?: string): Part {
  const entries = items.map(({ collection, article }) => {
    const kind = ARTICLE_KINDS[collection];
    return {
      title: shortLine(article.title || 'Untitled', 200),
      detail: shortLine(`${kind.noun}: ${article.tags.join(', ')}`, 300),
      url: sentLink(portalUrl, viewAddress(kind, article.id, article.subSection)),
      tlp: article.tlp ?? DEFAULT_TLP,
    };
  });
  const link = {
    label: list ? 'Open the list' : 'Open the Daily Brief',
    url: sentLink(portalUrl, list ?? '/brief'),
  };
  return { heading: counted(total, 'new article'), link, count: total, entries };
}

/** It lists no values: mail filters would hold the message back, and chat programs would fetch them. */
export function indicatorsPart({ items, total }: Page<SharingNews>, portalUrl: string): Part {
  const entries = items.map((sharing) => {
    const { article, count, validUntil, tlp } = sharing;
    return {
      title: defangedWords(shortLine(article.title || 'Untitled', 200)),
      detail: `${counted(count, 'new indicator')}, valid until ${writtenDate(validUntil.slice(0, 10))}`,
      url: sentLink(
        portalUrl,
        viewAddress(ARTICLE_KINDS[article.collection], article.id, article.subSection),
      ),
      tlp,
      sharing,
    };
  });
  const link = { label: 'Open the indicators', url: sentLink(portalUrl, '/indicators') };
  return { heading: `Indicators shared from ${counted(total, 'article')}`, link, count: total, entries };
}

function defangedWords(line: string): string {
  return line.replace(/\S+/g, (word) => {
    const holdsOne = finish(extract(word)).found.some(({ type }) => isIndicator(type));
    return holdsOne ? defang('url', word.replaceAll('[.]', '.')) : word;
  });
}

/** It never gives a title or a section: the article may be a draft, or restricted. */
export function noticesPart(notices: Notice[], portalUrl: string): Part {
  const entries = notices.map((notice) => {
    const kind = ARTICLE_KINDS[notice.collection];
    const url = sentLink(portalUrl, viewAddress(kind, notice.articleId));
    return { title: wordNotice(notice), detail: kind.noun, url };
  });
  const link = { label: 'Open the portal', url: portalUrl };
  return { heading: counted(entries.length, 'notice'), link, count: entries.length, entries };
}

export function testPart(portalUrl: string): Part {
  return {
    heading: 'Test message',
    link: { label: 'Open the portal', url: portalUrl },
    count: 0,
    entries: [],
  };
}

export function shortLine(text: string, characters: number): string {
  return cut(oneLine(text), characters);
}

/** The strictest marking among its entries. */
export function markingOf({ parts }: Pick<Message, 'parts'>): Tlp | undefined {
  const markings = new Set(parts.flatMap(({ entries }) => entries.map(({ tlp }) => tlp)));
  return TLP_LEVELS.findLast((level) => markings.has(level));
}

/** Counts only: '3 new alerts and 1 new article'. */
export function summaryOf({ parts }: Message): string {
  return parts.map(({ heading }) => heading).join(' and ');
}

/** 'Watchfloor: Severe earthquake near a site; 3 new alerts (TLP:AMBER)'. It has no outside text. */
export function headlineOf(message: Message): string {
  const marking = markingOf(message);
  const words = [...message.parts.flatMap(({ lead }) => lead ?? []), summaryOf(message)];
  return `${message.productName}: ${words.join('; ')}${marking ? ` (TLP:${marking})` : ''}`;
}

/** How many of its alerts or articles it gives no details of. */
export function withheldIn({ alerts, count, entries }: Part): number {
  return alerts ? alerts.total - alerts.items.length : count - entries.length;
}

/** The entry's first lines below its title, and a count of the others. */
export function linesOf({ detail, further = [] }: Entry, limit: number): string[] {
  const lines = [detail, ...further];
  if (lines.length <= limit + 1) return lines;
  return [...lines.slice(0, limit), `And ${(lines.length - limit).toLocaleString('en')} more.`];
}

/** The first entries, and a sentence about the rest, if there is any. */
export function shorten(part: Part, limit: number): { shown: Entry[]; rest: string | null } {
  const { count, entries } = part;
  const shown = entries.slice(0, limit);
  const sentences = [
    shown.length > 0 && shown.length < count && `And ${(count - shown.length).toLocaleString('en')} more.`,
    withheldIn(part) > 0 &&
      !markingOf({ parts: [part] }) &&
      "The details are above this channel's TLP ceiling.",
  ];
  return { shown, rest: sentences.filter(Boolean).join(' ') || null };
}
