import type { Article } from '#shared/api/articles.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import { countryName } from '#shared/countries/countries.ts';
import { isFields } from '#shared/fields.ts';
import { ApiError } from '#web/lib/api/request.ts';
import type { CommonField, FormValues } from './form-values.ts';

export interface Clash {
  /** The fields that both people changed. */
  paths: string[];
  current: Article;
}

const COMMON_LABELS: Record<string, string> = {
  tags: 'Tags',
  draft: 'Status',
  tlp: 'TLP marking',
  countries: 'Countries',
  references: 'References',
  attachments: 'Attachments',
} satisfies Record<CommonField, string>;

export function clashOf(error: unknown): Clash | null {
  if (!(error instanceof ApiError) || error.status !== 409) return null;
  const { fields, current } = error.details;
  return Array.isArray(fields) && isFields(current) ? { paths: fields, current: current as Article } : null;
}

export function labelOf(kind: ArticleKind, path: string): string {
  return kind.fields.find((field) => field.path === path)?.label ?? COMMON_LABELS[path] ?? path;
}

/** A field's value, for a person to read. */
export function describe(values: FormValues, path: string): string {
  const common: Record<string, string[]> = {
    tags: values.tags,
    draft: [values.draft ? 'Draft' : 'Published'],
    tlp: [`TLP:${values.tlp}`],
    countries: values.countries.map(countryName),
    references: values.references.map(({ title, url }) => `${title} ${url}`.trim()),
    attachments: values.attachments.map(({ name }) => name),
  } satisfies Record<CommonField, string[]>;
  return values.texts[path] ?? common[path]?.join('\n') ?? '';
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
