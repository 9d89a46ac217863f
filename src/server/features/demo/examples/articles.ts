import { ARTICLE_KINDS, type ArticleCollection } from '#shared/articles/kinds.ts';
import type { Fields } from '#shared/fields.ts';
import { ADVISORIES } from './advisories.ts';
import { type ArticleText, exampleIdentity, hoursBefore, scatter } from './example.ts';
import { GEO_POLITICAL } from './geo-political.ts';
import { THREAT_ACTORS } from './threat-actors.ts';

type ExampleArticle = Fields & { id: string };

/** Invented articles for every kind and subsection, dated shortly before `now`. */
export function exampleArticles(now: Date): Record<ArticleCollection, ExampleArticle[]> {
  return {
    advisoryArticles: articlesOf('advisoryArticles', ADVISORIES, now),
    threatActorArticles: articlesOf('threatActorArticles', THREAT_ACTORS, now),
    geoArticles: articlesOf('geoArticles', GEO_POLITICAL, now),
  };
}

function articlesOf(collection: ArticleCollection, texts: ArticleText[], now: Date): ExampleArticle[] {
  const { basePath, fields } = ARTICLE_KINDS[collection];
  return texts.map(({ daysOld, daysAhead, draft = false, ...text }, index) => {
    const derived = fields.flatMap(({ path, derive }) =>
      derive ? [[path, derive(text.subSection ?? '')]] : [],
    );
    return {
      ...exampleIdentity(basePath.slice(1), index),
      ...text,
      ...Object.fromEntries(derived),
      ...(daysAhead !== undefined && { eventDate: hoursBefore(now, -daysAhead * 24).slice(0, 10) }),
      draft,
      createdAt: hoursBefore(now, daysOld * 24 + scatter(index) * 8),
    };
  });
}
