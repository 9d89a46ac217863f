import type { Article } from '#shared/api/articles.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import { isFields } from '#shared/fields.ts';
import { ApiError } from '#web/lib/api/request.ts';

export interface Clash {
  /** The fields that both people changed. */
  paths: string[];
  current: Article;
}

export function clashOf(error: unknown): Clash | null {
  if (!(error instanceof ApiError) || error.status !== 409) return null;
  const { fields, current } = error.details;
  return Array.isArray(fields) && isFields(current) ? { paths: fields, current: current as Article } : null;
}

/** Both sides' work in one value, or undefined for a field that can hold only one, such as a date. */
export function combine(kind: ArticleKind, path: string, theirs: unknown, mine: unknown): unknown {
  if (Array.isArray(theirs) && Array.isArray(mine)) {
    return [...new Map([...theirs, ...mine].map((item) => [JSON.stringify(item), item])).values()];
  }
  const input = kind.fields.find((field) => field.path === path)?.input;
  if (!input || input === 'date') return undefined;
  return [theirs, mine].filter(Boolean).join(input === 'text' ? '\n\n' : '; ');
}
