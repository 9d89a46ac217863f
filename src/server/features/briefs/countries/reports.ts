import { type Db, fromJson, pluck } from '#server/platform/db.ts';
import type { Reader } from '#server/platform/reader.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { timestamp } from '#server/platform/time.ts';
import type { CountryNews, CountryReport } from '#shared/api/countries.ts';
import type { NewsFields } from '#shared/api/feeds.ts';
import { type Country, countryByCodeOrName } from '#shared/countries/countries.ts';
import { mainBounds } from '#shared/countries/outline.ts';
import { STORY_FEEDS } from '#shared/feeds/kinds.ts';
import { textAt } from '#shared/fields.ts';
import { webLink } from '#shared/web-link.ts';
import { adviceFor, listAdviceChanges, newestAbout, newestFirst, readableItems } from '../../feeds/index.ts';
import { allWatches, maySeeWatchlist } from '../../watchlist/index.ts';
import { newestArticlesAbout } from './articles.ts';
import { eventsAroundCountry, NEAR_KM } from './events.ts';

const CHANGES = 8;
const ARTICLES = 20;
const STORIES = 30;

export function knownCountry(codeOrName: string): Country {
  const country = countryByCodeOrName(codeOrName);
  if (!country) throw new Refusal('not-found', `"${codeOrName}" is not a known country.`);
  return country;
}

export async function lookUpCountry(db: Db, reader: Reader, codeOrName: string): Promise<CountryReport> {
  const country = knownCountry(codeOrName);
  const { code, name } = country;

  return {
    code,
    name,
    bounds: mainBounds(country),
    advice: await adviceFor(db, code),
    adviceChanges: (await listAdviceChanges(db, { country: code, limit: CHANGES, offset: 0 })).items,
    nearKm: NEAR_KM,
    events: await eventsAroundCountry(db, reader, country),
    news: await newsNaming(db, reader, country),
    articles: await newestArticlesAbout(db, reader, [country], ARTICLES),
    ours: maySeeWatchlist(reader) ? await oursIn(db, reader, code) : null,
  };
}

async function oursIn(db: Db, reader: Reader, code: string): Promise<CountryReport['ours']> {
  const today = timestamp().slice(0, 10);
  const isHere = ({ country }: { country?: string | null }): boolean => country === code;
  const trips = await allWatches(db, reader, 'trips');
  return {
    watchId: (await allWatches(db, reader, 'countries')).find(isHere)?.id ?? null,
    sites: (await allWatches(db, reader, 'sites')).filter(isHere),
    trips: trips.filter(({ legs }) => legs.some((leg) => isHere(leg) && leg.to >= today)),
  };
}

/** The newest stories whose title or summary is about the country. */
async function newsNaming(db: Db, reader: Reader, { code }: Country): Promise<CountryNews[]> {
  const seqs: number[] = [];
  for (const feed of STORY_FEEDS)
    seqs.push(...(await pluck(newestAbout(db, reader, feed, code, STORIES).select('seq'))));
  if (seqs.length === 0) return [];

  const rows = await newestFirst(readableItems(db, reader).where('seq', 'in', seqs))
    .select(['collection', 'id', 'date', 'source', 'data'])
    .limit(STORIES)
    .$narrowType<Pick<CountryNews, 'collection'>>()
    .execute();
  return rows.map(({ data, ...row }) => {
    const item = fromJson<NewsFields>(data);
    return { ...row, title: textAt(item, 'title'), link: webLink(item.link || item.url) };
  });
}
