import type { Document } from '#server/platform/documents/collection.ts';
import { parseDate } from '#server/sources/reading/dates.ts';
import { UNKNOWN_LEVEL } from '#server/sources/reading/severity.ts';
import type { Condition } from '#shared/api/alerts.ts';
import type { Leg } from '#shared/api/watches.ts';
import { countriesOfEvent, countryName } from '#shared/countries/countries.ts';
import { distanceKm, type Position } from '#shared/distance.ts';
import { isAtLeast, SEVERITY_LEVELS, type SeverityLevel } from '#shared/feeds/events.ts';
import { feedKind, feedsOf, NEWS_COLLECTIONS } from '#shared/feeds/kinds.ts';
import { textAt } from '#shared/fields.ts';
import { cut, titleCase } from '#shared/text.ts';
import { DEFAULT_THRESHOLD } from '#shared/watches/kinds.ts';
import { adviceMatcher } from './advice.ts';
import { dangerMatcher } from './danger/danger.ts';
import { isAheadOf, legsAround, type Place, whoIsAt, whoIsOn } from './places.ts';
import { type Match, type Rule, shapeOf, type WatchOf } from './rule.ts';

/** A degree of latitude is never shorter, which rules most places out without trigonometry. */
const KM_PER_DEGREE = 110;

interface Event {
  what: string;
  time: number;
  level: SeverityLevel;
  position: Position | null;
  /** Empty unless the event is grave enough to concern a whole country. */
  wholeCountries: string[];
}

/** Sites, trips and countries, against events, travel advice and headlines about danger. */
export const placeRule: Rule<Place> = {
  collections: [...feedsOf('event'), ...NEWS_COLLECTIONS],
  createIndex() {
    const places = new Set<Place>();
    return {
      add: (place) => places.add(place),
      remove: (place) => places.delete(place),
      matchIn(collection) {
        if (shapeOf(collection) === 'event') return (item) => matchEvent(item, places);
        return (feedKind(collection)?.statesAdvice ? adviceMatcher : dangerMatcher)(places);
      },
    };
  },
};

function matchEvent(item: Document, places: Iterable<Place>): Match[] {
  const event = readEvent(item);
  const matches: Match[] = [];
  for (const place of places) {
    const where = whereIs(event, place);
    if (!where) continue;
    const threshold = place.collection === 'sites' ? place.watch.threshold : undefined;
    matches.push({
      watch: place,
      reason: `${event.what}${where}`,
      level: event.level,
      ...(place.collection === 'trips' && { beforeArrival: isAheadOf(legsHit(event, place), event.time) }),
      confidence: item.unverified ? 'possible' : 'strong',
      condition: conditionOf(item, !isAtLeast(event.level, threshold ?? DEFAULT_THRESHOLD)),
    });
  }
  return matches;
}

/** The end of the alert's reason, or null if the event doesn't concern the place. */
function whereIs(event: Event, place: Place): string | null {
  if (place.collection === 'sites') return nearSite(event, place);
  if (place.collection === 'trips') return onTrip(event, place);
  const { country } = place.watch;
  return event.wholeCountries.includes(country) ? ` in ${countryName(country)}, a watched country` : null;
}

function readEvent(item: Document): Event {
  const { latitude, longitude, magnitude, category } = item;
  const level = SEVERITY_LEVELS.find((known) => known === item.level) ?? UNKNOWN_LEVEL;
  const isEarthquake = typeof magnitude === 'number' && category === 'Geological';
  const written = /^M -?\d+\.\d/.exec(textAt(item, 'severity'))?.[0];
  return {
    what: isEarthquake
      ? `${written ?? `M ${magnitude.toFixed(1)}`} earthquake`
      : cut(textAt(item, 'title'), 120) || `${titleCase(level)} event`,
    time: Date.parse(parseDate(textAt(item, 'event_date')) ?? textAt(item, 'arrivedAt')),
    level,
    position: typeof latitude === 'number' && typeof longitude === 'number' ? { latitude, longitude } : null,
    wholeCountries: isAtLeast(level, 'severe') ? countriesOfEvent(item) : [],
  };
}

function conditionOf(item: Document, isMinor: boolean): Condition | undefined {
  if (item.ended) return 'ended';
  if (item.unverified) return 'unverified';
  return isMinor ? 'minor' : undefined;
}

function kmWithin({ position }: Event, area: Position & { radiusKm: number }): number | null {
  if (!position || Math.abs(position.latitude - area.latitude) * KM_PER_DEGREE > area.radiusKm) return null;
  const km = distanceKm(position, area);
  return km <= area.radiusKm ? Math.round(km) : null;
}

function nearSite(event: Event, { watch: site }: WatchOf<'sites'>): string | null {
  const km = kmWithin(event, site);
  return km === null ? null : `, ${km} km from ${whoIsAt(site)}`;
}

function legsHit(event: Event, { watch: trip }: WatchOf<'trips'>): Leg[] {
  return legsAround(trip, event.time).filter(
    (leg) => kmWithin(event, leg) !== null || event.wholeCountries.includes(leg.country ?? ''),
  );
}

function onTrip(event: Event, place: WatchOf<'trips'>): string | null {
  const legs = legsHit(event, place);
  for (const leg of legs) {
    const km = kmWithin(event, leg);
    if (km !== null) return `, ${km} km from ${leg.place}, ${whoIsOn(place.watch, leg)}`;
  }
  const [inCountry] = legs;
  return inCountry?.country
    ? ` in ${countryName(inCountry.country)}, ${whoIsOn(place.watch, inCountry)}`
    : null;
}
