import { listAddress } from '#shared/articles/addresses.ts';
import { type ArticleKind, hasSubSections } from '#shared/articles/kinds.ts';
import { titleCase } from '#shared/text.ts';

export function listTitle(kind: ArticleKind, subSection: string | undefined): string {
  return hasSubSections(kind) && subSection
    ? `${kind.list.title}: ${titleCase(subSection)}`
    : kind.list.title;
}

export function linkToList(kind: ArticleKind, subSection: string | undefined): { label: string; to: string } {
  return { label: `Back to ${listTitle(kind, subSection)}`, to: listAddress(kind, subSection) };
}
