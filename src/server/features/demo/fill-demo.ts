import type { Platform } from '#server/platform/platform.ts';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { FEED_COLLECTIONS } from '#shared/feeds/collections.ts';
import { upsertArticles } from '../articles/index.ts';
import { pushItems } from '../feeds/index.ts';
import { exampleArticles } from './examples/articles.ts';
import { exampleFeeds } from './examples/feeds.ts';

export async function fillDemo({ db }: Platform): Promise<void> {
  const now = new Date();

  const feeds = exampleFeeds(now);
  for (const collection of FEED_COLLECTIONS) await pushItems(db, collection, feeds[collection]);

  const articles = exampleArticles(now);
  const email = 'analyst@example.com';
  for (const kind of Object.values(ARTICLE_KINDS)) {
    const documents = articles[kind.collection].map((article) => ({ author: email, ...article }));
    await upsertArticles({ db, kind, email }, documents);
  }
}
