import { describe, expect, it } from 'vitest';
import { eventFields } from '#shared/api/feeds.ts';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { EVENT_CATEGORIES } from '#shared/feeds/events.ts';
import { textAt } from '#shared/fields.ts';
import { exampleArticles } from './articles.ts';
import { exampleFeeds } from './feeds.ts';

const now = new Date('2030-06-15T12:00:00Z');
const feeds = exampleFeeds(now);
const articles = exampleArticles(now);
const everything = Object.values({ ...feeds, ...articles }).flat();
const valuesOf = (items, field) => new Set(items.map((item) => item[field]));

it('marks everything as an example, with an id of its own', () => {
  expect(valuesOf(everything, 'example')).toEqual(new Set([true]));
  expect(valuesOf(everything, 'id').size).toBe(everything.length);
});

it('dates everything within the last twelve weeks', () => {
  for (const item of everything) {
    const days = (now - new Date(item.date ?? item.event_date ?? item.createdAt)) / 86_400_000;
    expect(days, item.id).toBeGreaterThan(0);
    expect(days, item.id).toBeLessThanOrEqual(84);
  }
});

it('links only to example.com', () => {
  const hosts = JSON.stringify(everything).match(/(?<=https?:\/\/)[^/"]+/g);
  expect(new Set(hosts)).toEqual(new Set(['example.com']));
});

it('has valid events in every category', () => {
  expect(valuesOf(eventFields.array().parse(feeds.scraped_events), 'category')).toEqual(
    new Set(EVENT_CATEGORIES),
  );
});

it('names each victim once', () => {
  expect(valuesOf(feeds.ransomlook_news, 'victim').size).toBe(feeds.ransomlook_news.length);
});

describe.each(Object.values(ARTICLE_KINDS))('$label', (kind) => {
  const own = articles[kind.collection];

  it('fills every field', () => {
    for (const article of own) {
      expect(kind.fields.filter(({ path, addition }) => !addition && !textAt(article, path))).toEqual([]);
    }
  });

  it('has a draft, and a published article in every subsection', () => {
    const published = own.filter((article) => !article.draft);
    expect(published.length).toBeLessThan(own.length);
    expect(published.flatMap((article) => article.subSection ?? []).sort()).toEqual(
      kind.subSections.map(({ slug }) => slug).sort(),
    );
  });
});
