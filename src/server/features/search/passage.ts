import { valuesIn } from '#server/platform/database/search-text.ts';
import type { Article, Passage } from '#shared/api/articles.ts';
import { ARTICLE_KINDS, type ArticleCollection, COMMON_LABELS } from '#shared/articles/kinds.ts';
import { plainText } from '#shared/articles/plain-text.ts';
import { valueAt } from '#shared/fields.ts';
import { refang } from '#shared/indicators/defang.ts';
import { fold } from '#shared/text.ts';
import { searchableOf } from '../articles/index.ts';

const CONTEXT = { before: 60, after: 110 };
const STRETCH = 4000;
/** Longer than a match is likely to be. */
const OVERLAP = 1000;

type Reading = (text: string) => string;
type Place = [text: string, start: number, end: number];

const READINGS: Reading[] = [fold, (text) => fold(refang(text))];

/** The first place that holds a needle, in the words in which it was written. */
export function passageIn(
  collection: ArticleCollection,
  article: Article,
  needles: string[],
): Passage | null {
  const fields = labelledTexts(collection, article);
  for (const read of READINGS) {
    const placeIn = (text: string): Place | undefined => {
      const reading = read(text);
      const needle = needles.find((needle) => reading.includes(needle));
      return needle === undefined ? undefined : [text, ...locate(text, reading, needle, read)];
    };
    for (const { field, label, text: typed, isMarkdown } of fields) {
      const asTyped = placeIn(typed);
      if (!asTyped) continue;
      // What was sought may be in the Markdown itself, such as a link's address.
      const [text, start, end] = (isMarkdown && placeIn(plainText(typed))) || asTyped;
      return {
        field,
        label,
        before: leadUp(text, start),
        match: text.slice(start, end),
        after: followOn(text, end),
      };
    }
  }
  return null;
}

/** The kind's own fields in their order, then whatever else the article holds. */
function labelledTexts(
  collection: ArticleCollection,
  article: Article,
): { field: string; label: string; text: string; isMarkdown: boolean }[] {
  const content = searchableOf(article);
  const own = ARTICLE_KINDS[collection].fields.map(({ path, label, input }) => ({
    isMarkdown: input === 'text',
    field: path,
    label,
    value: valueAt(content, path),
  }));
  const others = Object.entries(content)
    .filter(([field]) => !own.some((known) => known.field === field))
    .map(([field, value]) => ({ field, label: COMMON_LABELS.get(field) ?? field, value, isMarkdown: false }));
  return [...own, ...others].flatMap(({ value, ...field }) =>
    valuesIn(value).map((text) => ({ ...field, text })),
  );
}

/** Folding and refanging change lengths, so a position in the reading is not one in the text. */
function locate(text: string, reading: string, needle: string, read: Reading): [start: number, end: number] {
  const at = reading.indexOf(needle);
  if (
    read(text.slice(at, at + needle.length)) === needle &&
    !/^\p{M}/u.test(text.slice(at + needle.length))
  ) {
    return [at, at + needle.length];
  }

  const holds = (start: number, end: number): boolean => read(text.slice(start, end)).includes(needle);
  const [from, to] = stretchWhere(text.length, holds);
  const end = firstWhere(from, to, (end) => holds(from, end));
  const start = firstWhere(from, end, (start) => !holds(start + 1, end));
  return [start, end + (/^\p{M}+/u.exec(text.slice(end))?.[0].length ?? 0)];
}

/** The first of the overlapping stretches that passes the test, or else everything. It saves reading a long text often. */
function stretchWhere(
  length: number,
  test: (start: number, end: number) => boolean,
): [start: number, end: number] {
  for (let start = 0; start < length; start += STRETCH - OVERLAP) {
    const end = Math.min(length, start + STRETCH);
    if (test(start, end)) return [start, end];
  }
  return [0, length];
}

/** The lowest number at which a test that stays true has become so, or `high`. */
function firstWhere(lowest: number, highest: number, test: (at: number) => boolean): number {
  let [low, high] = [lowest, highest];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

function leadUp(text: string, start: number): string {
  if (start <= CONTEXT.before) return text.slice(0, start);
  return `...${text.slice(start - CONTEXT.before, start).replace(/^\S{0,20}\s|^\p{Cs}/u, '')}`;
}

function followOn(text: string, end: number): string {
  if (text.length - end <= CONTEXT.after) return text.slice(end);
  return `${text.slice(end, end + CONTEXT.after).replace(/\s\S{0,20}$|\p{Cs}$/u, '')}...`;
}
