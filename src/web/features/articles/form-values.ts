import type { Article } from '#shared/api/articles.ts';
import { nestPaths, textAt } from '#shared/articles/field-paths.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import type { Fields } from '#shared/fields.ts';

export interface FormValues {
  /** By field path. */
  texts: Record<string, string>;
  tags: string[];
  draft: boolean;
}

/** The values of a stored article, or those with which a new one starts. */
export function valuesOf(kind: ArticleKind, article: Partial<Article>): FormValues {
  const texts = kind.fields.map(({ path, derive }) => [
    path,
    textAt(article, path) || (derive?.(article.subSection ?? '') ?? ''),
  ]);
  return { texts: Object.fromEntries(texts), tags: article.tags ?? [], draft: article.draft ?? true };
}

export function documentOf({ texts, tags, draft }: FormValues): Fields {
  return { ...nestPaths(texts), tags, draft };
}

/** Only what was changed is sent, so that people who edit different fields keep each other's work. */
export function changesBetween(before: FormValues, after: FormValues): Fields {
  const texts = Object.entries(after.texts).filter(([path, text]) => text !== before.texts[path]);
  const sameTags =
    after.tags.length === before.tags.length && after.tags.every((tag) => before.tags.includes(tag));
  return {
    ...nestPaths(Object.fromEntries(texts)),
    ...(!sameTags && { tags: after.tags }),
    ...(after.draft !== before.draft && { draft: after.draft }),
  };
}
