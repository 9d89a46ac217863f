import type { Platform } from '#server/platform/platform.ts';
import type { Reader } from '#server/platform/reader.ts';
import type { Brief } from '#shared/api/briefs.ts';
import { composeBrief } from '../../briefs/index.ts';
import { MOST_ITEMS } from './reader.ts';

/** The brief for any span, with what is only dated in it. It never holds a draft, and only counts what is above the ceiling. */
export async function changesSince(
  { db }: Platform,
  { ceiling }: Reader,
  { from, to }: { from: string; to: string },
): Promise<Brief> {
  const { sections, ...brief } = await composeBrief(db, { from, to, ceiling, orDated: true });
  return {
    ...brief,
    sections: sections.map((section) => ({ ...section, lines: section.lines.slice(0, MOST_ITEMS) })),
  };
}
