import { z } from 'zod';
import type { Document } from '#server/platform/documents/collection.ts';
import { type CountryPlaces, placesOfCountry } from '#server/platform/places/country-places.ts';
import { loadGazetteer } from '#server/platform/places/gazetteer.ts';
import { readAreas, type Spot } from '#server/platform/places/named-areas.ts';
import { warningsIn } from '#server/sources/reading/warnings.ts';
import { type Warning, warning } from '#shared/api/advice.ts';
import type { Leg } from '#shared/api/watches.ts';
import { countryName, travelAdvicePage } from '#shared/countries/countries.ts';
import { SEVERITY_LEVELS, type SeverityLevel } from '#shared/feeds/events.ts';
import { textAt } from '#shared/fields.ts';
import type { StoredWatch } from '../../watchlist/index.ts';
import { stayOn } from './places.ts';
import type { Match, MatchItem } from './rule.ts';

const levelChange = z.object({ from: z.number(), to: z.number() });

/** Why a watch cares about a country. A site or a leg of a trip has a spot in it. */
interface Interest {
  watch: StoredWatch;
  why: string;
  spot?: Spot;
}

export async function adviceMatcher(watches: ReadonlySet<StoredWatch>): Promise<MatchItem> {
  const gazetteer = await loadGazetteer();
  const known = new Map<string, CountryPlaces>();
  function placesOf(country: string): CountryPlaces {
    const places = known.get(country) ?? placesOfCountry(gazetteer, country);
    known.set(country, places);
    return places;
  }

  return (item) => {
    const change = changeIn(item);
    if (!change) return [];
    const [country, area] = [textAt(item, 'country'), textAt(item, 'area')];
    const arrivalDay = textAt(item, 'arrivedAt').slice(0, 10);
    const interests = [...watches].flatMap((watch) => interestsIn(country, arrivalDay, watch));
    if (interests.length === 0) return [];

    const { verb, ...gravity } = change;
    const inArea = area ? readAreas(placesOf(country), area) : undefined;
    const general = interests
      .filter(({ spot }) => !inArea || (spot && inArea(spot).length > 0))
      .map(({ watch, why }): Match => {
        const reason = `Travel advice ${verb} for ${area || countryName(country)}, ${why}`;
        return { watch, reason, confidence: 'strong', ...gravity };
      });
    // A watch keeps its first match.
    return item.adviceChange ? general : [...warned(item, interests, placesOf), ...general];
  };
}

function changeIn(item: Document): (Pick<Match, 'level' | 'condition'> & { verb: string }) | null {
  const { data } = levelChange.safeParse(item.adviceChange);
  if (data && data.to < data.from) return { verb: 'was eased', level: 'minor' };
  if (data) return { verb: data.to > data.from ? 'was raised' : 'changed', level: severityOf(data.to) };
  // The UK announces each edit of a page, and the others a new warning for a region. Those are at least worth listing.
  const isNote = listedWarnings(item) || textAt(item, 'link').startsWith(travelAdvicePage(''));
  return item.country && isNote ? { verb: 'was edited', level: 'minor', condition: 'minor' } : null;
}

export function severityOf(adviceLevel: number): SeverityLevel {
  return SEVERITY_LEVELS[adviceLevel - 1] ?? 'moderate';
}

/** The sites and legs in a place that the note warns against, the gravest first. */
function warned(
  note: Document,
  interests: Interest[],
  placesOf: (country: string) => CountryPlaces,
): Match[] {
  const warnings = warningsOf(note);
  if (warnings.length === 0) return [];
  const country = textAt(note, 'country');
  const warningAt = readWarnings(placesOf(country), warnings);
  return interests
    .flatMap(({ spot, ...interest }) => {
      const warning = spot && warningAt(spot);
      return warning ? [{ ...interest, ...warning }] : [];
    })
    .sort((one, other) => other.level - one.level)
    .map(({ watch, why, level, names, isPartial }) => ({
      watch,
      reason: `Travel advice for ${countryName(country)} warns against travel to ${isPartial ? 'parts of ' : ''}${names.join(' and ')}, ${why}`,
      confidence: isPartial ? 'possible' : 'strong',
      level: severityOf(level),
    }));
}

function interestsIn(country: string, day: string, stored: StoredWatch): Interest[] {
  const { collection, watch } = stored;
  if (collection === 'countries' && watch.country === country)
    return [{ watch: stored, why: 'a watched country' }];
  if (collection === 'sites' && watch.country === country) {
    const { latitude, longitude } = watch;
    return [{ watch: stored, why: `where we have ${watch.name}`, spot: { latitude, longitude } }];
  }
  if (collection !== 'trips') return [];
  const isAhead = (leg: Leg): boolean => leg.country === country && leg.to >= day;
  return watch.legs.filter(isAhead).map((leg) => ({ watch: stored, why: stayOn(watch, leg), spot: leg }));
}

/** The warning covers only a part of what it names, so the spot may lie outside it. */
const PARTLY = /\b(within|borders?|parts?|some|areas? (of|in)|coast(al)?|(north|south|east|west)\w*)\b/;

const warningList = z.array(warning).min(1).max(1000);

interface SpotWarning {
  level: number;
  /** The names in the note that cover the spot. */
  names: string[];
  isPartial: boolean;
}

/** Undefined if the item has none, or a script's own field of that name. */
function listedWarnings(item: Document): Warning[] | undefined {
  return warningList.safeParse(item.warnings).data;
}

/** A note's warnings come with its item, or else the title has the whole note. */
function warningsOf(item: Document): Warning[] {
  return listedWarnings(item) ?? warningsIn(textAt(item, 'title').replace(/^[^:]*: /, ''));
}

/** Answers the strictest warning that is news for a spot. One that stood already, or takes a stricter one's place, is not. */
function readWarnings(places: CountryPlaces, warnings: Warning[]): (spot: Spot) => SpotWarning | undefined {
  const read = warnings
    .toSorted((one, other) => other.level - one.level)
    .map((each) => ({
      ...each,
      named: readAreas(places, each.places),
      excepted: readAreas(places, each.except),
    }));

  return (spot) => {
    const covering = read
      .map((each) => ({ ...each, names: each.named(spot) }))
      .filter(({ names, excepted }) => names.length > 0 && excepted(spot).length === 0);
    const news = covering.find(({ stance }) => stance === 'new' || stance === 'stated');
    if (!news) return undefined;
    const isPartial = PARTLY.test(news.places);
    const isOld = covering.some(({ stance, level, places: old }) => {
      // To warn against all of a province, after only its border, is news.
      const coversIt = isPartial || !PARTLY.test(old);
      return (
        coversIt && (stance === 'standing' ? level >= news.level : stance === 'lifted' && level > news.level)
      );
    });
    return isOld ? undefined : { level: news.level, names: news.names, isPartial };
  };
}
