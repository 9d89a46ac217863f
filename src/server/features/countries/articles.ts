import { inBatches } from '#server/platform/batches.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { engineOf } from '#server/platform/database/engine-of.ts';
import { fromJson } from '#server/platform/database/json-column.ts';
import type { Article } from '#shared/api/articles.ts';
import type { CountryArticle } from '#shared/api/countries.ts';
import type { Country } from '#shared/countries/countries.ts';
import { countriesIn } from '#shared/countries/countries-in.ts';
import { DEFAULT_TLP, isWithin, type Tlp } from '#shared/tlp.ts';
import { hasUnindexedName, nameNeedles } from './name-needles.ts';

interface Wanted {
  ceiling: Tlp;
  drafts: boolean;
  limit: number;
}

/** The newest articles that are tagged with one of the countries, or name it in their title. */
export async function articlesAbout(db: Db, countries: Country[], wanted: Wanted): Promise<CountryArticle[]> {
  const found: CountryArticle[] = [];
  for await (const seqs of inBatches(await newestCandidates(db, countries), 100)) {
    const rows = await db
      .selectFrom('articles')
      .select(['collection', 'subSection', 'data'])
      .where('seq', 'in', seqs)
      .orderBy('createdAt', 'desc')
      .orderBy('seq', 'desc')
      .execute();
    for (const { data, ...row } of rows) {
      const {
        id,
        title = '',
        draft,
        tlp = DEFAULT_TLP,
        updatedAt,
        countries: tagged,
      } = fromJson<Article>(data);
      if (!isWithin(tlp, wanted.ceiling) || (draft && !wanted.drafts)) continue;
      const named = countriesIn(title);
      if (countries.some((country) => tagged?.includes(country.code) || named.includes(country)))
        found.push({ ...row, id, title, draft, tlp, updatedAt });
    }
    if (found.length >= wanted.limit) break;
  }
  return found.slice(0, wanted.limit);
}

async function newestCandidates(db: Db, countries: Country[]): Promise<number[]> {
  const engine = engineOf(db);
  const rows = await db
    .selectFrom('articles')
    .select('seq')
    .where('deletedAt', 'is', null)
    .$if(!countries.some(hasUnindexedName), (articles) =>
      articles.where((where) =>
        where.or([
          ...countries.map(({ code }) => where('data', 'like', `%"${code}"%`)),
          ...countries
            .flatMap(nameNeedles)
            .map((needles) =>
              where.and(
                needles.map((needle) => where('seq', 'in', engine.rowsContaining('article_search', needle))),
              ),
            ),
        ]),
      ),
    )
    .orderBy('createdAt', 'desc')
    .orderBy('seq', 'desc')
    .execute();
  return rows.map(({ seq }) => seq);
}
