import { inBatches } from '#server/platform/batches.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { engineOf } from '#server/platform/database/engine-of.ts';
import { fromJson } from '#server/platform/database/json-column.ts';
import type { CountryNews } from '#shared/api/countries.ts';
import type { NewsFields } from '#shared/api/feeds.ts';
import { textAt } from '#shared/articles/field-paths.ts';
import type { Country } from '#shared/countries/countries.ts';
import { countriesIn } from '#shared/countries/countries-in.ts';
import { FEED_COLLECTIONS } from '#shared/feeds/collections.ts';
import { webLink } from '#shared/web-link.ts';
import { itemsMatching } from '../feeds/index.ts';
import { hasUnindexedName, nameNeedles } from './name-needles.ts';

const NEWS = ['cyber_news', 'geo_news'] as const;
const OTHER_FEEDS = FEED_COLLECTIONS.filter((feed) => !NEWS.some((news) => news === feed));
const STORIES = 30;
const CANDIDATES_PER_NAME = 5000;

/** The newest stories whose title or summary names the country. */
export async function newsNaming(db: Db, country: Country): Promise<CountryNews[]> {
  const found: CountryNews[] = [];
  for await (const seqs of inBatches(await newestCandidates(db, country), 50)) {
    const rows = await db
      .selectFrom('feed_items')
      .select(['collection', 'id', 'date', 'source', 'data'])
      .where('seq', 'in', seqs)
      .orderBy('date', 'desc')
      .orderBy('seq')
      .$narrowType<Pick<CountryNews, 'collection'>>()
      .execute();
    for (const { data, ...row } of rows) {
      const item = fromJson<NewsFields>(data);
      const title = textAt(item, 'title');
      const isNamed = [title, textAt(item, 'description')].some((text) =>
        countriesIn(text).includes(country),
      );
      if (isNamed) found.push({ ...row, title, link: webLink(item.link || item.url) });
    }
    if (found.length >= STORIES) break;
  }
  return found.slice(0, STORIES);
}

async function newestCandidates(db: Db, country: Country): Promise<number[]> {
  // Naming the feeds that we don't want keeps the planner on the substring index.
  const news = db.selectFrom('feed_items').where('collection', 'not in', OTHER_FEEDS);
  const queries = nameNeedles(country).map((needles) =>
    news.where((where) =>
      where.and(
        needles.map((needle) => where('seq', 'in', engineOf(db).rowsContaining('feed_search', needle))),
      ),
    ),
  );
  if (hasUnindexedName(country)) queries.push(...NEWS.map((feed) => itemsMatching(db, feed, {})));

  const dates = new Map<number, string>();
  for await (const batch of inBatches(queries, 1)) {
    for (const query of batch) {
      const rows = await query
        .select(['seq', 'date'])
        .orderBy('seq', 'desc')
        .limit(CANDIDATES_PER_NAME)
        .execute();
      for (const { seq, date } of rows) dates.set(seq, date);
    }
  }
  return [...dates]
    .sort(
      ([seq, date], [otherSeq, otherDate]) =>
        Number(otherDate > date) - Number(otherDate < date) || seq - otherSeq,
    )
    .map(([seq]) => seq);
}
