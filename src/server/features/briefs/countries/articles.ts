import type { Db } from '#server/platform/database/engine.ts';
import { inBatches } from '#server/platform/pacing.ts';
import type { Reader } from '#server/platform/reader.ts';
import type { CountryArticle } from '#shared/api/countries.ts';
import type { Country } from '#shared/countries/countries.ts';
import { countriesIn, mayBeAbout } from '#shared/countries/countries-in.ts';
import { DEFAULT_TLP } from '#shared/tlp.ts';
import { articlesIn, readableArticles, readableHeads } from '../../articles/index.ts';

const ARTICLES_AT_ONCE = 100;

/** The newest articles that are tagged with one of the countries, or whose title is about one. */
export async function articlesAbout(
  db: Db,
  reader: Reader,
  countries: Country[],
  limit: number,
): Promise<CountryArticle[]> {
  const heads = await readableHeads(db, reader)
    .select(['seq', 'title'])
    .orderBy('createdAt', 'desc')
    .orderBy('seq', 'desc')
    .execute();

  const found: CountryArticle[] = [];
  for await (const batch of inBatches(heads, ARTICLES_AT_ONCE)) {
    // Parsing is the slow part, so only those are parsed whose folded title or raw JSON could match.
    const titled = batch.filter(({ title }) => mayBeAbout(title, countries));
    const candidates = readableArticles(db, reader)
      .where(
        'seq',
        'in',
        batch.map(({ seq }) => seq),
      )
      .where((row) =>
        row.or([
          ...titled.map(({ seq }) => row('seq', '=', seq)),
          ...countries.map(({ code }) => row('data', 'like', `%"${code}"%`)),
        ]),
      );
    for (const { collection, article } of await articlesIn(
      candidates.orderBy('createdAt', 'desc').orderBy('seq', 'desc'),
    )) {
      const { id, subSection = '', title = '', draft, tlp = DEFAULT_TLP, updatedAt } = article;
      const named = countriesIn(title);
      if (countries.some((country) => article.countries?.includes(country.code) || named.includes(country)))
        found.push({ collection, subSection, id, title, draft, tlp, updatedAt });
    }
    if (found.length >= limit) break;
  }
  return found.slice(0, limit);
}
