import type { MergeRules } from '#server/platform/edits/merge.ts';
import type { Article } from '#shared/api/articles.ts';
import type { Fields } from '#shared/fields.ts';

export const MERGE_RULES: MergeRules = { sectioned: ['body'], collected: ['attachments'] };

/** What its writers put in an article, without what the server keeps about it. */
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

/** Every article has a marking, so searching for 'amber' or 'red' would find nearly all if that counted. */
export function searchableOf({ tlp: _marking, attachments = [], ...article }: Article): Fields {
  return { ...contentOf(article), attachments: attachments.map(({ name }) => name) };
}
