import type { Db } from '#server/platform/database/engine.ts';
import type { BriefLine } from '#shared/api/briefs.ts';
import { textAt } from '#shared/articles/field-paths.ts';
import type { NewsCollection } from '#shared/feeds/collections.ts';
import { isStaffReport } from '#shared/feeds/staff-report.ts';
import { cut } from '#shared/text.ts';
import { DEFAULT_TLP } from '#shared/tlp.ts';
import { itemLink } from '#shared/web-link.ts';
import { writtenDay } from '#shared/written-dates.ts';
import { kevItem } from '../alerts/index.ts';
import type { Document } from '../collections/index.ts';
import { listExploited } from '../reference/index.ts';
import { lastDayOf, type Span } from './span.ts';
import { itemsWithin } from './store.ts';
import { storiesIn } from './stories.ts';

const NAMES_SHOWN = 6;

function lineOf(item: Document, details: string[]): BriefLine {
  return {
    id: item.id,
    title: cut(textAt(item, 'title').trim(), 300) || 'Untitled',
    detail: cut(details.filter(Boolean).join(' · '), 500),
    tlp: 'CLEAR',
    link: itemLink(item),
  };
}

function firstNames(names: string[]): string {
  const shown = names.slice(0, NAMES_SHOWN).map((name) => cut(name, 80));
  return shown.join(', ') + (names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : '');
}

export async function eventLines(db: Db, span: Span): Promise<BriefLine[]> {
  const lines: BriefLine[] = [];
  for (const level of ['extreme', 'severe'] as const) {
    for (const event of await itemsWithin(db, 'scraped_events', span, { level: [level] })) {
      if (event.unverified) continue;
      lines.push({
        ...lineOf(event, [textAt(event, 'location'), textAt(event, 'source'), event.ended ? 'Ended' : '']),
        level,
        address: `/?${new URLSearchParams({ event: event.id })}`,
        // What staff wrote is ours, not a public feed's.
        ...(isStaffReport(event) && { tlp: DEFAULT_TLP }),
      });
    }
  }
  return lines;
}

export async function adviceLines(db: Db, span: Span): Promise<BriefLine[]> {
  const changes = (await itemsWithin(db, 'travel_advice', span)).filter((item) => item.adviceChange);
  return changes.map((item) => ({
    ...lineOf(item, [textAt(item, 'source')]),
    ...(Boolean(item.country) && { address: `/countries/${encodeURIComponent(textAt(item, 'country'))}` }),
  }));
}

/** The catalogue gives days, not times. Every day that the span touches counts, so that none falls between two briefs. */
export async function exploitedLines(db: Db, span: Span): Promise<BriefLine[]> {
  const entries = await listExploited(db, span.from.slice(0, 10));
  return entries
    .filter(({ dateAdded }) => dateAdded && dateAdded <= lastDayOf(span))
    .map((entry) =>
      lineOf(kevItem(entry).item, [
        `Added ${writtenDay(entry.dateAdded ?? '')}`,
        entry.ransomware ? 'Used by ransomware' : '',
      ]),
    );
}

export async function victimLines(db: Db, span: Span): Promise<BriefLine[]> {
  const groups = new Map<string, string[]>();
  for (const claim of await itemsWithin(db, 'ransomlook_news', span)) {
    const group = textAt(claim, 'group');
    const victims = groups.get(group) ?? [];
    groups.set(group, victims);
    victims.push(textAt(claim, 'victim') || 'Unnamed');
  }
  return [...groups]
    .sort(([, one], [, other]) => other.length - one.length)
    .map(([group, victims]) => ({
      id: group,
      title: `${cut(group, 100) || 'Unknown group'}: ${victims.length} claimed`,
      detail: firstNames(victims),
      tlp: 'CLEAR',
      address: `/ransom-victims?${new URLSearchParams({ group })}`,
    }));
}

export async function storyLines(db: Db, span: Span, collection: NewsCollection): Promise<BriefLine[]> {
  const headlines = (await itemsWithin(db, collection, span))
    .map((item) => ({ item, title: cut(textAt(item, 'title'), 300), source: textAt(item, 'source') }))
    .filter(({ title }) => title.trim());
  return (await storiesIn(headlines)).map(({ lead, outlets }) =>
    lineOf(lead.item, [
      outlets.length > 1 ? `${outlets.length} outlets` : '',
      firstNames(outlets.filter(Boolean)),
    ]),
  );
}
