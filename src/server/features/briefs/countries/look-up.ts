import type { Db } from '#server/platform/database/engine.ts';
import type { Reader } from '#server/platform/reader.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { timestamp } from '#server/platform/time.ts';
import type { CountryReport } from '#shared/api/countries.ts';
import { type Country, countryByCodeOrName } from '#shared/countries/countries.ts';
import { mainBounds } from '#shared/countries/outline.ts';
import { DEFAULT_TLP, isWithin, type Tlp } from '#shared/tlp.ts';
import { adviceFor, listAdviceChanges } from '../../feeds/index.ts';
import { allWatches } from '../../watchlist/index.ts';
import { articlesAbout } from './articles.ts';
import { eventsAroundCountry, NEAR_KM } from './events.ts';
import { newsNaming } from './news.ts';

const CHANGES = 8;
const ARTICLES = 20;

export function knownCountry(codeOrName: string): Country {
  const country = countryByCodeOrName(codeOrName);
  if (!country) throw new Refusal('not-found', `"${codeOrName}" is not a known country.`);
  return country;
}

/** All that we hold on a country, less whatever is marked above the ceiling. */
export async function lookUpCountry(
  db: Db,
  codeOrName: string,
  { ceiling, publishedOnly }: { ceiling: Tlp; publishedOnly?: boolean },
): Promise<CountryReport> {
  const country = knownCountry(codeOrName);
  const { code, name } = country;

  return {
    code,
    name,
    bounds: mainBounds(country),
    advice: await adviceFor(db, code),
    adviceChanges: (await listAdviceChanges(db, { country: code, limit: CHANGES, offset: 0 })).items,
    nearKm: NEAR_KM,
    events: await eventsAroundCountry(db, country, ceiling),
    news: await newsNaming(db, country),
    articles: await articlesAbout(db, [country], { ceiling, drafts: !publishedOnly, limit: ARTICLES }),
    ours: isWithin(DEFAULT_TLP, ceiling) ? await oursIn(db, { ceiling }, code) : null,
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
