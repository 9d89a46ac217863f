import { type ArticleKind, hasSubSections } from './kinds.ts';

/** Stands in for the subsection where it isn't known, as in the specified search links. */
export const ANY_SUB_SECTION = 'general';

export function listAddress(kind: ArticleKind, subSection?: string): string {
  if (!hasSubSections(kind)) return kind.basePath;
  return `${kind.basePath}/${encodeURIComponent(subSection || ANY_SUB_SECTION)}`;
}

export function createAddress(kind: ArticleKind, subSection?: string): string {
  return `${listAddress(kind, subSection)}/create`;
}

/** Opens the create form with a title and a reference filled in. */
export function writeAboutAddress(
  kind: ArticleKind,
  subSection: string | undefined,
  item: { title: string; url: string },
): string {
  return `${createAddress(kind, subSection)}?${new URLSearchParams({ title: item.title, reference: item.url })}`;
}

export function viewAddress(kind: ArticleKind, id: string, subSection?: string): string {
  return `${listAddress(kind, subSection)}/view/${encodeURIComponent(id)}`;
}

export function editAddress(kind: ArticleKind, id: string, subSection?: string): string {
  return `${listAddress(kind, subSection)}/edit/${encodeURIComponent(id)}`;
}
