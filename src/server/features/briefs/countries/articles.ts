import type { Db } from '#server/platform/database/engine.ts';
import { fromJson } from '#server/platform/database/rows.ts';
import { inBatches } from '#server/platform/pacing.ts';
import type { Article } from '#shared/api/articles.ts';
import type { CountryArticle } from '#shared/api/countries.ts';
import type { Country } from '#shared/countries/countries.ts';
import { countriesIn, mayBeAbout } from '#shared/countries/countries-in.ts';
import { DEFAULT_TLP, isWithin, type Tlp } from '#shared/tlp.ts';

interface Wanted {
  ceiling: Tlp;
  drafts: boolean;
  limit: number;
}

/** The newest articles that are tagged with one of the countries, or whose title is about one. */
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

/** Chosen by their folded titles, which are kept apart from their long texts. The newest come first. */
async function newestCandidates(db: Db, countries: Country[]): Promise<number[]> {
  const tagged = await db
    .selectFrom('articles')
    .select('seq')
    .where((where) => where.or(countries.map(({ code }) => where('data', 'like', `%"${code}"%`))))
    .execute();
  const taggedSeqs = new Set(tagged.map(({ seq }) => seq));
  const heads = await db
    .selectFrom('article_heads')
    .select(['seq', 'title'])
    .orderBy('createdAt', 'desc')
    .orderBy('seq', 'desc')
    .execute();

  const candidates: number[] = [];
  for await (const batch of inBatches(heads, 500)) {
    for (const { seq, title } of batch)
      if (taggedSeqs.has(seq) || mayBeAbout(title, countries)) candidates.push(seq);
  }
  return candidates;
}
