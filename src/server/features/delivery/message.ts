import type { Alert } from '#shared/api/alerts.ts';
import { viewAddress } from '#shared/articles/addresses.ts';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { cut, oneLine, titleCase } from '#shared/text.ts';
import { DEFAULT_TLP, isWithin, TLP_LEVELS, type Tlp } from '#shared/tlp.ts';
import type { SavedArticle } from '../articles/index.ts';

/** `title` and `detail` are outside text, which each format must keep from becoming markup. */
export interface Entry {
  title: string;
  detail: string;
  url: string;
  tlp: Tlp;
  alert?: Alert;
}

export interface Part {
  heading: string;
  link: { label: string; url: string };
  /** Counts also what is above the ceiling, and so has no entry. */
  count: number;
  entries: Entry[];
}

/** It holds nothing above the ceiling that it was made for, so no format can let that out. */
export interface Message {
  productName: string;
  parts: Part[];
}

export interface Audience {
  ceiling: Tlp;
  portalUrl: string;
}

export function alertsPart(alerts: Alert[], { ceiling, portalUrl }: Audience): Part {
  const entries = alerts.map((alert) => {
    const level = `${titleCase(alert.level)}${alert.confidence === 'possible' ? ', possible match' : ''}`;
    return {
      title: shortLine(alert.title || alert.watchName, 200),
      detail: shortLine(`${level}: ${alert.reason}`, 300),
      url: `${portalUrl}/alerts?alert=${encodeURIComponent(alert.id)}`,
      tlp: DEFAULT_TLP,
      alert,
    };
  });
  return partOf('alert', entries, ceiling, { label: 'Open the alerts', url: `${portalUrl}/alerts` });
}

export function articlesPart(articles: SavedArticle[], { ceiling, portalUrl }: Audience): Part {
  const entries = articles.map(({ collection, article }) => {
    const kind = ARTICLE_KINDS[collection];
    return {
      title: shortLine(article.title || 'Untitled', 200),
      detail: shortLine(`${kind.noun}: ${article.tags.join(', ')}`, 300),
      url: `${portalUrl}${viewAddress(kind, article.id, article.subSection)}`,
      tlp: article.tlp ?? DEFAULT_TLP,
    };
  });
  return partOf('article', entries, ceiling, { label: 'Open the Daily Brief', url: `${portalUrl}/brief` });
}

export function testPart({ portalUrl }: Audience): Part {
  return {
    heading: 'Test message',
    link: { label: 'Open the portal', url: portalUrl },
    count: 0,
    entries: [],
  };
}

function partOf(noun: string, all: Entry[], ceiling: Tlp, link: Part['link']): Part {
  const count = all.length;
  const heading = `${count.toLocaleString('en')} new ${noun}${count === 1 ? '' : 's'}`;
  return { heading, link, count, entries: all.filter(({ tlp }) => isWithin(tlp, ceiling)) };
}

function shortLine(text: string, characters: number): string {
  return cut(oneLine(text), characters);
}

/** The strictest marking among its entries. */
export function markingOf({ parts }: Message): Tlp | undefined {
  const markings = new Set(parts.flatMap(({ entries }) => entries.map(({ tlp }) => tlp)));
  return TLP_LEVELS.findLast((level) => markings.has(level));
}

/** Counts only: '3 new alerts and 1 new article'. */
export function summaryOf({ parts }: Message): string {
  return parts.map(({ heading }) => heading).join(' and ');
}

/** 'Watchfloor: 3 new alerts (TLP:AMBER)'. It has no outside text. */
export function headlineOf(message: Message): string {
  const marking = markingOf(message);
  return `${message.productName}: ${summaryOf(message)}${marking ? ` (TLP:${marking})` : ''}`;
}

/** The first entries, and a sentence about the rest, if there is any. */
export function shorten({ count, entries }: Part, limit: number): { shown: Entry[]; rest: string | null } {
  const shown = entries.slice(0, limit);
  if (shown.length === count) return { shown, rest: null };
  if (shown.length === 0) return { shown, rest: "The details are above this channel's TLP ceiling." };
  return { shown, rest: `And ${(count - shown.length).toLocaleString('en')} more.` };
}
