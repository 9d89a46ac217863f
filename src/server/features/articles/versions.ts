import type { Document } from '#server/platform/documents/collection.ts';
import type { MergeRules } from '#server/platform/edits/merge.ts';
import { timestamp } from '#server/platform/time.ts';
import { type Article, article as articleShape } from '#shared/api/articles.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import type { Fields } from '#shared/fields.ts';
import { DEFAULT_TLP } from '#shared/tlp.ts';

export const MERGE_RULES: MergeRules = { sectioned: ['body'], collected: ['attachments'] };

/** The fields that people write, without those that the server sets. */
export function contentOf(article: Fields): Fields {
  const {
    id: _id,
    version: _version,
    createdAt: _created,
    updatedAt: _updated,
    author: _author,
    ...content
  } = article;
  return content;
}

/** The marking is left out, or a search for 'amber' would find nearly every article. */
export function searchableOf({ tlp: _marking, attachments = [], ...article }: Article): Fields {
  return { ...contentOf(article), attachments: attachments.map(({ name }) => name) };
}

export function firstVersion(kind: ArticleKind, document: Document): Article {
  const subSection = typeof document.subSection === 'string' ? document.subSection : '';
  const derived = kind.fields.flatMap(({ path, derive }) => (derive ? [[path, derive(subSection)]] : []));
  const createdAt = document.createdAt ?? timestamp();
  const defaults = { tags: [], draft: true, tlp: DEFAULT_TLP, ...Object.fromEntries(derived) };
  return articleShape.parse({ ...defaults, ...document, createdAt, updatedAt: createdAt, version: 1 });
}

export function nextVersion(merged: Fields, current: Article): Article {
  return articleShape.parse({ ...merged, version: current.version + 1, updatedAt: timestamp() });
}
