import type { Db } from '#server/platform/db.ts';
import type { Filters } from '#server/platform/documents/collection.ts';
import type { Reader } from '#server/platform/reader.ts';
import { timestamp } from '#server/platform/time.ts';
import { shortened } from '#server/sources/reading/bodies.ts';
import type { Alert } from '#shared/api/alerts.ts';
import type { Article } from '#shared/api/articles.ts';
import type { Page } from '#shared/api/replies.ts';
import { type TripArticle, type TripBrief, tripAlert, tripSite } from '#shared/api/trip-briefs.ts';
import { type Country, countryByCodeOrName } from '#shared/countries/countries.ts';
import { distanceKm, type Position } from '#shared/distance.ts';
import { textAt } from '#shared/fields.ts';
import { stricterOf } from '#shared/tlp.ts';
import { listAlerts } from '../../alerts/index.ts';
import { adviceFor } from '../../feeds/index.ts';
import { allWatches, findWatch, WATCHLIST_TLP } from '../../watchlist/index.ts';
import { articlesAbout, headOf, newestArticlesAbout } from '../countries/articles.ts';
import { eventsNearLeg, RECENT_DAYS } from '../countries/events.ts';

/** Few enough that an ordinary trip fits on two or three pages. */
const MOST = { eventsPerLeg: 3, alerts: 4, sites: 4, articles: 4, quotedCharacters: 2000 };

/** A brief is printed for the traveller, so it has nothing restricted, whoever prepares it. */
export function forTraveller(reader: Reader): Reader {
  return { ...reader, person: undefined };
}

/** Undefined if there is no such trip. */
export async function prepareTripBrief(db: Db, reader: Reader, id: string): Promise<TripBrief | undefined> {
  const trip = await findWatch(db, reader, 'trips', id);
  if (!trip) return undefined;
  const visited = [...new Set(trip.legs.flatMap(({ country }) => countryByCodeOrName(country ?? '') ?? []))];

  const legs: TripBrief['legs'] = [];
  for (const leg of trip.legs)
    legs.push({ leg, events: firstOf(await eventsNearLeg(db, reader, leg), MOST.eventsPerLeg) });

  const countries: TripBrief['countries'] = [];
  for (const { code } of visited) countries.push({ code, advice: await adviceFor(db, code) });

  const kmFromTrip = (site: Position): number => Math.min(...trip.legs.map((leg) => distanceKm(leg, site)));
  const sites = (await allWatches(db, reader, 'sites'))
    .filter(({ country }) => visited.some(({ code }) => code === country))
    .sort((one, other) => kmFromTrip(one) - kmFromTrip(other))
    .map((site) => tripSite.parse(site));

  const ofTrip = { watchCollection: ['trips'], watchId: [id], status: ['open', 'confirmed'] };
  const alerts = (filters: Filters, limit: number): Promise<Page<Alert>> =>
    listAlerts(db, reader, { filters: { ...ofTrip, ...filters }, limit, offset: 0 });
  const counted = await alerts({ quiet: ['false'] }, MOST.alerts);

  const articles = await articlesFor(db, { ...forTraveller(reader), publishedOnly: true }, visited);
  return {
    trip: { id, traveller: trip.traveller, contact: trip.contact ?? '', legs: trip.legs },
    tlp: articles.map(({ tlp }) => tlp).reduce(stricterOf, WATCHLIST_TLP),
    preparedAt: timestamp(),
    recentDays: RECENT_DAYS,
    legs,
    countries,
    alerts: { ...counted, items: counted.items.map((alert) => tripAlert.parse(alert)) },
    quietAlerts: (await alerts({ status: ['open'], quiet: ['true'], withdrawn: ['false'] }, 0)).total,
    sites: firstOf(sites, MOST.sites),
    articles,
  };
}

function firstOf<Item>(items: Item[], count: number): Page<Item> {
  return { items: items.slice(0, count), total: items.length };
}

/** Our assessment of each country, quoted, and then further reading. */
async function articlesFor(db: Db, reader: Reader, visited: Country[]): Promise<TripArticle[]> {
  const assessments = new Map<string, TripArticle>();
  for (const country of visited) {
    const article = await assessmentOf(db, reader, country);
    if (!article) continue;
    const quoted = {
      countries: [...(assessments.get(article.id)?.quoted?.countries ?? []), country.code],
      summary: quote(article, 'executiveSummary'),
      conclusion: quote(article, 'conclusion'),
      reviewDueOn: article.reviewDueOn || null,
    };
    assessments.set(article.id, { ...headOf({ collection: 'geoArticles', article }), quoted });
  }
  const others = (await newestArticlesAbout(db, reader, visited, MOST.articles + assessments.size)).filter(
    ({ collection, id }) => collection !== 'geoArticles' || !assessments.has(id),
  );
  return [...assessments.values(), ...others.slice(0, MOST.articles)];
}

/** The newest threat assessment that has something to quote, or else the newest such profile. */
async function assessmentOf(db: Db, reader: Reader, country: Country): Promise<Article | undefined> {
  let profile: Article | undefined;
  for await (const { article } of articlesAbout(db, reader, [country], ['geoArticles'])) {
    if (!quote(article, 'executiveSummary') && !quote(article, 'conclusion')) continue;
    if (article.subSection === 'country-threat-assessment') return article;
    if (article.subSection === 'country-profiles') profile ??= article;
  }
  return profile;
}

function quote(article: Article, field: string): string {
  const text = textAt(article, field).trim();
  const start = shortened(text, MOST.quotedCharacters);
  return start === text ? text : `${start} […]`;
}
