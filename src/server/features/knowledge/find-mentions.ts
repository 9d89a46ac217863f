import type { Article } from '#shared/api/articles.ts';
import type { Mention } from '#shared/api/mentions.ts';
import { ARTICLE_KINDS, type ArticleCollection } from '#shared/articles/kinds.ts';
import { textAt } from '#shared/fields.ts';
import { extract } from '#shared/indicators/extract.ts';
import type { Steps } from '#shared/steps.ts';
import { type ActorNames, lookUpName, MAX_NAME_LENGTH } from './actor-names.ts';
import { actorsIn } from './find-actors.ts';

/** A mention without its facts. */
export type Found = Pick<Mention, 'type' | 'value'> & { doubt?: string };

/** More than a line break, so that the end of one field and the start of the next are not read as one wrapped value. */
const BETWEEN_FIELDS = '\n\f\n';

export function* mentionsInText(text: string, names: ActorNames): Steps<Found[]> {
  const { found, prose } = yield* extract(text);
  const actors = yield* actorsIn(prose, names);
  return [...actors.map((value): Found => ({ type: 'actor', value })), ...found];
}

/** References are citations, not indicators, so only their titles are read, and only for ids and names. */
export function* mentionsInArticle(
  collection: ArticleCollection,
  article: Article,
  names: ActorNames,
): Steps<Found[]> {
  const texts = ARTICLE_KINDS[collection].fields
    .filter(({ derive }) => !derive)
    .map(({ path }) => textAt(article, path));
  const citations = (article.references ?? []).map(({ title }) => title);
  const cited = (yield* mentionsInText(citations.join('\n'), names)).filter(({ type }) =>
    ['cve', 'technique', 'actor'].includes(type),
  );

  // A profile's title is a name even when it is an ordinary word, such as 'Play'.
  const subject = lookUpName(subjectOf(collection, article) ?? '', names);
  const about: Found[] = subject ? [{ type: 'actor', value: subject.name }] : [];

  const all = [...about, ...(yield* mentionsInText(texts.join(BETWEEN_FIELDS), names)), ...cited];
  const unique = new Map<string, Found>();
  for (const found of all) {
    unique.set(`${found.type} ${found.value}`, found);
    yield;
  }
  return [...unique.values()];
}

/** A threat-actor article's title is its group's name, perhaps with a remark in brackets. */
export function subjectOf(collection: ArticleCollection, { title = '' }: Article): string | null {
  if (collection !== 'threatActorArticles') return null;
  const name = title.split('(')[0]?.trim();
  return name && name.length <= MAX_NAME_LENGTH ? name : null;
}
