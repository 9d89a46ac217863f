import type { Db } from '#server/platform/db.ts';
import { inBatches } from '#server/platform/pacing.ts';
import type { SavedArticle } from '#server/platform/portal.ts';
import type { Reader } from '#server/platform/reader.ts';
import type { CountryArticle } from '#shared/api/countries.ts';
import { ARTICLE_COLLECTIONS, type ArticleCollection } from '#shared/articles/kinds.ts';
import type { Country } from '#shared/countries/countries.ts';
import { countriesIn } from '#shared/countries/countries-in.ts';
import { DEFAULT_TLP } from '#shared/tlp.ts';
import { articlesIn, readableArticles } from '../../articles/index.ts';
import { entriesMentioning, mentionKey } from '../../knowledge/index.ts';

const ARTICLES_AT_ONCE = 100;

/** The articles that are tagged with one of the countries, or whose title is about one, the newest first. */
export async function* articlesAbout(
  db: Db,
  reader: Reader,
  countries: Country[],
  collections: readonly ArticleCollection[],
): AsyncGenerator<SavedArticle> {
  // The index also has those that name a country in passing.
  const keys = countries.map(({ code }) => mentionKey({ type: 'country', value: code }));
  const naming = await entriesMentioning(db, reader, keys, collections)
    .select(['articleSeq', 'title'])
    .$narrowType<{ articleSeq: number }>()
    .orderBy('date', 'desc')
    .orderBy('articleSeq', 'desc')
    .execute();

  for await (const batch of inBatches(naming, ARTICLES_AT_ONCE)) {
    // Parsing is the slow part, so only those are parsed whose title or raw JSON could match.
    const titled = batch.filter(({ title }) =>
      countriesIn(title).some((country) => countries.includes(country)),
    );
    const seqs = batch.map(({ articleSeq }) => articleSeq);
    const candidates = readableArticles(db, reader)
      .where('seq', 'in', seqs)
      .where((row) =>
        row.or([
          ...titled.map(({ articleSeq }) => row('seq', '=', articleSeq)),
          ...countries.map(({ code }) => row('data', 'like', `%"${code}"%`)),
        ]),
      );
    const newest = candidates.orderBy('createdAt', 'desc').orderBy('seq', 'desc');
    for (const saved of await articlesIn(newest)) {
      const { title = '', countries: tagged } = saved.article;
      const named = countriesIn(title);
      if (countries.some((country) => tagged?.includes(country.code) || named.includes(country))) yield saved;
    }
  }
}

export async function newestArticlesAbout(
  db: Db,
  reader: Reader,
  countries: Country[],
  limit: number,
): Promise<CountryArticle[]> {
  const found: CountryArticle[] = [];
  for await (const saved of articlesAbout(db, reader, countries, ARTICLE_COLLECTIONS))
    if (found.push(headOf(saved)) === limit) break;
  return found;
}

export function headOf({ collection, article }: Omit<SavedArticle, 'seq'>): CountryArticle {
  const { id, subSection = '', title = '', draft, tlp = DEFAULT_TLP, updatedAt } = article;
  return { collection, subSection, id, title, draft, tlp, updatedAt };
}
