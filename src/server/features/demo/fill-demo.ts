import { derivedId } from '#server/platform/ids.ts';
import type { Portal } from '#server/platform/portal.ts';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { FEED_COLLECTIONS } from '#shared/feeds/kinds.ts';
import { upsertArticles } from '../articles/index.ts';
import { pushItems, recordAdvice } from '../feeds/index.ts';
import { spreadExampleArrivals } from './example-arrivals.ts';
import { addExampleWatchlist, handleExampleAlerts } from './example-inbox.ts';
import { addExampleReference } from './example-reference.ts';
import { addExampleSources } from './example-sources.ts';
import { exampleAdvice } from './examples/advice.ts';
import { exampleArticles } from './examples/articles.ts';
import { exampleFeeds } from './examples/feeds.ts';

export async function fillDemo(portal: Portal): Promise<void> {
  const { db } = portal;
  const now = new Date();

  await addExampleWatchlist(portal, now);
  await addExampleReference(portal);

  const feeds = exampleFeeds(now);
  for (const collection of FEED_COLLECTIONS) await pushItems(portal, collection, feeds[collection]);

  await addExampleSources(db);
  for (const round of exampleAdvice(now)) {
    const changes = (await recordAdvice(db, round)).filter(({ fields }) => fields.adviceChange);
    const news = changes.map(({ key, fields }) => ({
      source: 'Example Travel Desk',
      ...fields,
      id: derivedId(key),
      example: true,
    }));
    await pushItems(portal, 'travel_advice', news);
  }

  await handleExampleAlerts(db);

  const articles = exampleArticles(now);
  const email = 'analyst@example.com';
  for (const kind of Object.values(ARTICLE_KINDS)) {
    const documents = articles[kind.collection].map((article) => ({ author: email, ...article }));
    await upsertArticles({ ...portal, kind, email }, documents);
  }
  await spreadExampleArrivals(db);
}
