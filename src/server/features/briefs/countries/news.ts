import type { Db } from '#server/platform/database/engine.ts';
import { fromJson } from '#server/platform/database/rows.ts';
import type { CountryNews } from '#shared/api/countries.ts';
import type { NewsFields } from '#shared/api/feeds.ts';
import type { Country } from '#shared/countries/countries.ts';
import { textAt } from '#shared/fields.ts';
import { webLink } from '#shared/web-link.ts';
import { itemsOfCountries, newestFirst } from '../../feeds/index.ts';

const NEWS = ['cyber_news', 'geo_news'] as const;
const STORIES = 30;

/** The newest stories whose title or summary is about the country. */
export async function newsNaming(db: Db, { code }: Country): Promise<CountryNews[]> {
  const seqs: number[] = [];
  for (const feed of NEWS) {
    const newest = itemsOfCountries(db, feed, [code])
      .orderBy('date', 'desc')
      .orderBy('itemSeq')
      .limit(STORIES);
    seqs.push(...(await newest.execute()).map(({ itemSeq }) => itemSeq));
  }
  if (seqs.length === 0) return [];

  const rows = await newestFirst(db.selectFrom('feed_items').where('seq', 'in', seqs))
    .select(['collection', 'id', 'date', 'source', 'data'])
    .limit(STORIES)
    .$narrowType<Pick<CountryNews, 'collection'>>()
    .execute();
  return rows.map(({ data, ...row }) => {
    const item = fromJson<NewsFields>(data);
    return { ...row, title: textAt(item, 'title'), link: webLink(item.link || item.url) };
  });
}
