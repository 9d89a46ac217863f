import { ARTICLE_COLLECTIONS, type ArticleCollection } from '#shared/articles/kinds.ts';
import { type NewsCollection, STORY_FEEDS } from '#shared/feeds/kinds.ts';
import { counted, type Findings, feedFact } from '../facts.ts';
import { findNews, newestArticles } from '../look-ups/find.ts';
import { articleFact } from '../quoting.ts';
import type { Asking } from '../reading/question.ts';
import { during } from '../reading/time-span.ts';
import { rankedPassages } from './passages.ts';

type Shelf = { name: string; asked: RegExp } & (
  | { articles: readonly ArticleCollection[] }
  | { feeds: readonly NewsCollection[] }
);

/** The narrowest first. */
const SHELVES: Shelf[] = [
  {
    name: 'travel advice updates',
    asked: /\btravel (advice|advisor(y|ies)|warnings?|news)\b/,
    feeds: ['travel_advice'],
  },
  {
    name: 'cyber headlines',
    asked: /\b(cyber ?security|cyber|security) (news|headlines|stories)\b/,
    feeds: ['cyber_news'],
  },
  {
    name: 'geo-political headlines',
    asked: /\b(geo ?politic(s|al)|geo|world) (news|headlines|stories)\b/,
    feeds: ['geo_news'],
  },
  { name: 'headlines', asked: /\b(headlines|stories)\b/, feeds: STORY_FEEDS },
  { name: 'advisories', asked: /\badvisor(y|ies)\b/, articles: ['advisoryArticles'] },
  { name: 'threat actor articles', asked: /\b(threat )?actors?\b/, articles: ['threatActorArticles'] },
  { name: 'geo-political articles', asked: /\b(geo ?politic(s|al)|geo)\b/, articles: ['geoArticles'] },
  { name: 'articles', asked: /\b(articles?|reports|assessments|published)\b/, articles: ARTICLE_COLLECTIONS },
];
const GENERAL = /^(articles?|reports?|assessments?|profiles?|publish(ed)?|chang(e|es|ed)|team)$/;
const SHOWN = 6;

/** The newest of one kind of article or news, or those of that kind that hold the question's other words. */
export async function aboutLatest(asking: Asking): Promise<Findings | null> {
  const { platform, reader, question } = asking;
  const shelf = SHELVES.find(({ asked }) => asked.test(question.wording));
  if (!shelf) return null;

  const shelfWords = shelf.asked.exec(question.wording)?.[0].split(' ') ?? [];
  const terms = question.terms.filter((term) => !shelfWords.includes(term) && !GENERAL.test(term));
  if (terms.length > 0) {
    const passages = await rankedPassages(asking, {
      terms,
      among: 'feeds' in shelf ? shelf.feeds : shelf.articles,
    });
    return passages.length > 0
      ? [{ text: `These ${shelf.name} hold the most of your words:` }, ...passages]
      : null;
  }

  const query = { ...question.span, limit: SHOWN };
  const what = `${shelf.name}${during(question.span)}`;
  if ('feeds' in shelf) {
    const { items, total } = await findNews(platform, reader, { ...query, feeds: shelf.feeds });
    return counted(what, { facts: items.map(feedFact), total });
  }
  const { items, total } = await newestArticles(platform, reader, { ...query, collections: shelf.articles });
  return counted(what, { facts: items.map((found) => articleFact(found, [])), total });
}
