import type { Reference } from '#shared/api/articles.ts';
import type { TAGS } from '#shared/articles/kinds.ts';
import type { Fields } from '#shared/fields.ts';
import type { Tlp } from '#shared/tlp.ts';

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
