import { type SqlBool, sql } from 'kysely';
import type { Db } from '#server/platform/database/engine.ts';
import type { SearchHit } from '#shared/api/articles.ts';
import type { Page } from '#shared/api/replies.ts';
import type { FurtherResults } from '#shared/api/search.ts';
import { COUNTRIES, findCountry } from '#shared/countries/countries.ts';
import { FEED_COLLECTIONS } from '#shared/feeds/kinds.ts';
import { fold } from '#shared/text.ts';
import { holdsPhrase, wordsOf } from '#shared/words.ts';
import { listItems } from '../feeds/index.ts';
import { actorsSharing, knownActors, mentionKey, namesOfActor } from '../knowledge/index.ts';
import {
  containingAny,
  findHits,
  mentioning,
  needlesOf,
  type Scope,
  searchArticles,
} from './search-articles.ts';
import { suggestSpelling } from './spelling.ts';

const MAX_WORDS = 12;
const NOTHING = { items: [], total: 0 };

/** What is worth showing beside the specified results. No article appears twice. */
export async function searchFurther(db: Db, query: string, scope: Scope): Promise<FurtherResults> {
  const needles = needlesOf(query);
  if (needles.length === 0)
    return {
      otherNames: NOTHING,
      sharedBy: [],
      allWords: NOTHING,
      feeds: [],
      countries: [],
      suggestion: null,
    };

  const notFoundYet = [sql<SqlBool>`not ${containingAny(db, needles)}`];
  const actors = await knownActors(db, scope);
  const aliases = namesOfActor(query, actors);
  let otherNames: Page<SearchHit> = NOTHING;
  if (aliases.length > 0) {
    const byAlias = mentioning(aliases.map((value) => mentionKey({ type: 'actor', value })));
    otherNames = await findHits(
      db,
      { where: [byAlias, ...notFoundYet], highlight: aliases.map(fold) },
      scope,
    );
    notFoundYet.push(sql<SqlBool>`not ${byAlias}`);
  }

  const words = query
    .trim()
    .split(/\s+/)
    .slice(0, MAX_WORDS)
    .map(needlesOf)
    .filter((word) => word.length > 0);
  const everyWord = [...words.map((word) => containingAny(db, word)), ...notFoundYet];
  const longestFirst = words.flat().sort((one, other) => other.length - one.length);
  const allWords =
    words.length > 1 ? await findHits(db, { where: everyWord, highlight: longestFirst }, scope) : NOTHING;

  const feeds = await searchFeeds(db, query, scope);
  const countries = countriesNamed(query).slice(0, scope.limit);
  const foundAny = otherNames.total + allWords.total + feeds.length + countries.length > 0;
  // An actor's name is spelled rightly, though nothing mentions it.
  const isFruitless =
    !foundAny &&
    aliases.length === 0 &&
    (await searchArticles(db, query, { ceiling: scope.ceiling, limit: 0 })).total === 0;
  return {
    otherNames,
    sharedBy: actorsSharing(query, actors),
    allWords,
    feeds,
    countries,
    suggestion: isFruitless ? await suggestSpelling(db, query, scope.ceiling) : null,
  };
}

/** The feeds that have any item with the text, each with its newest. */
async function searchFeeds(
  db: Db,
  query: string,
  { ceiling, limit }: Scope,
): Promise<FurtherResults['feeds']> {
  const feeds: FurtherResults['feeds'] = [];
  for (const collection of FEED_COLLECTIONS) {
    const page = await listItems(db, { ceiling }, collection, { filters: { q: [query] }, limit, offset: 0 });
    if (page.total > 0) feeds.push({ collection, ...page });
  }
  return feeds;
}

function countriesNamed(query: string): FurtherResults['countries'] {
  const [exact, words] = [findCountry(query), wordsOf(query)];
  const others = COUNTRIES.filter(
    (country) => country !== exact && holdsPhrase(wordsOf(country.name), words),
  );
  return [...(exact ? [exact] : []), ...others].map(({ code, name }) => ({ code, name }));
}
