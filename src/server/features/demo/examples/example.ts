import { HOUR } from '#server/platform/time.ts';
import type { Reference } from '#shared/api/articles.ts';
import type { FeedFields } from '#shared/api/feeds.ts';
import type { TAGS } from '#shared/articles/kinds.ts';
import type { Fields } from '#shared/fields.ts';
import type { Tlp } from '#shared/tlp.ts';

export type Example<Name extends keyof FeedFields> = FeedFields[Name] & { id: string };

export function hoursBefore(now: Date, hours: number): string {
  return new Date(now.getTime() - Math.round(hours * HOUR)).toISOString();
}

/** What every example carries: an id that is the same on each run, and the mark that it is invented. */
export function exampleIdentity(kind: string, index: number): { id: string; example: true } {
  return { id: `example-${kind}-${index + 1}`, example: true };
}

export function exampleLink(kind: string, index: number): string {
  return `https://example.com/${kind}/${index + 1}`;
}

/** A fraction that looks random but depends only on the index, and covers 0 to 1 evenly. */
export function scatter(index: number): number {
  const goldenRatio = (1 + Math.sqrt(5)) / 2;
  return ((index + 1) * goldenRatio) % 1;
}

/** An example article, before it is given an id and a date. */
export interface ArticleText extends Fields {
  title: string;
  daysOld: number;
  tags: (typeof TAGS)[number][];
  subSection?: string;
  draft?: true;
  tlp?: Tlp;
  countries?: string[];
  references?: Reference[];
  /** Becomes the event date. */
  daysAhead?: number;
}
