import type { Article } from '#shared/api/articles.ts';
import { textAt } from '#shared/articles/field-paths.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import { DEFAULT_TLP } from '#shared/tlp.ts';
import { countryNames } from '#web/lib/country-names.ts';

export interface ComparableField {
  path: string;
  label: string;
  textOf: (article: Article) => string;
}

const COMMON_FIELDS: ComparableField[] = [
  { path: 'draft', label: 'Status', textOf: ({ draft }) => (draft ? 'Draft' : 'Published') },
  { path: 'tlp', label: 'Marking', textOf: ({ tlp = DEFAULT_TLP }) => `TLP:${tlp}` },
  { path: 'subSection', label: 'Subsection', textOf: ({ subSection = '' }) => subSection },
  { path: 'tags', label: 'Tags', textOf: ({ tags }) => tags.join(', ') },
  { path: 'countries', label: 'Countries', textOf: ({ countries }) => countryNames(countries) },
  {
    path: 'references',
    label: 'References',
    textOf: ({ references = [] }) => references.map(({ title, url }) => `${title} ${url}`).join('\n'),
  },
  {
    path: 'attachments',
    label: 'Attachments',
    textOf: ({ attachments = [] }) => attachments.map(({ name }) => name).join('\n'),
  },
];

/** Every part of an article, each with a way to put it in words. */
export function comparableFields({ fields }: ArticleKind): ComparableField[] {
  const own = fields.map(({ path, label }) => ({
    path,
    label,
    textOf: (article: Article) => textAt(article, path),
  }));
  return [...own, ...COMMON_FIELDS];
}
