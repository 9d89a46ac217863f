import type { Article } from '#shared/api/articles.ts';
import { nestPaths, textAt, valueAt } from '#shared/articles/field-paths.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import type { Fields } from '#shared/fields.ts';
import { DEFAULT_TLP } from '#shared/tlp.ts';

/** The fields that every kind has beside its texts. */
const COMMON_FIELDS = ['tags', 'draft', 'tlp', 'countries', 'references', 'attachments'] as const;
type CommonField = (typeof COMMON_FIELDS)[number];

export interface FormValues extends Required<Pick<Article, CommonField>> {
  /** By field path. */
  texts: Record<string, string>;
}

/** Takes a function, because an upload ends long after the render that began it. */
export type ChangeValues = (change: (values: FormValues) => Partial<FormValues>) => void;

/** The values of a stored article, or those with which a new one starts. */
export function valuesOf(kind: ArticleKind, article: Partial<Article>): FormValues {
  const texts = kind.fields.map(({ path, derive }) => [
    path,
    textAt(article, path) || (derive?.(article.subSection ?? '') ?? ''),
  ]);
  return {
    texts: Object.fromEntries(texts),
    tags: article.tags ?? [],
    draft: article.draft ?? true,
    tlp: article.tlp ?? DEFAULT_TLP,
    countries: article.countries ?? [],
    references: article.references ?? [],
    attachments: article.attachments ?? [],
  };
}

function filledReferences({ references }: FormValues): FormValues['references'] {
  return references.filter(({ title, url }) => title.trim() || url.trim());
}

export function documentOf(values: FormValues): Fields {
  const { texts, ...common } = values;
  return { ...nestPaths(texts), ...common, references: filledReferences(values) };
}

/** Equal for values that mean the same. */
function comparable(values: FormValues, name: CommonField): string {
  if (name === 'tags') return JSON.stringify(values.tags.toSorted());
  if (name === 'attachments') return JSON.stringify(values.attachments.map(({ id }) => id));
  return JSON.stringify(name === 'references' ? filledReferences(values) : values[name]);
}

/** Only what was changed is sent, so that people who edit different fields keep each other's work. */
export function changesBetween(before: FormValues, after: FormValues): Fields {
  const document = documentOf(after);
  const paths = [
    ...Object.keys(after.texts).filter((path) => after.texts[path] !== before.texts[path]),
    ...COMMON_FIELDS.filter((name) => comparable(before, name) !== comparable(after, name)),
  ];
  return nestPaths(Object.fromEntries(paths.map((path) => [path, valueAt(document, path)])));
}

export function withChanges(kind: ArticleKind, values: FormValues, changes: Fields): FormValues {
  const document = documentOf(values);
  const paths = [...Object.keys(values.texts), ...COMMON_FIELDS];
  const merged = paths.map((path) => [path, valueAt(changes, path) ?? valueAt(document, path)]);
  return valuesOf(kind, nestPaths(Object.fromEntries(merged)));
}

export function isEmpty(changes: Fields): boolean {
  return Object.keys(changes).length === 0;
}
