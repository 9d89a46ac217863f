import type { Fields } from '#shared/fields.ts';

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
