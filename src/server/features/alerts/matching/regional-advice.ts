import { z } from 'zod';
import type { Document } from '#server/platform/documents/collection.ts';
import type { CountryPlaces } from '#server/platform/places/country-places.ts';
import { readAreas, type Spot } from '#server/platform/places/named-areas.ts';
import { warningsIn } from '#server/sources/reading/warnings.ts';
import { type Warning, warning } from '#shared/api/advice.ts';
import { textAt } from '#shared/fields.ts';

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
export function listedWarnings(item: Document): Warning[] | undefined {
  return warningList.safeParse(item.warnings).data;
}

/** A note's warnings come with its item, or else the title has the whole note. */
export function warningsOf(item: Document): Warning[] {
  return listedWarnings(item) ?? warningsIn(textAt(item, 'title').replace(/^[^:]*: /, ''));
}

/** Answers the strictest warning that is news for a spot. One that stood already, or takes a stricter one's place, is not. */
export function readWarnings(
  places: CountryPlaces,
  warnings: Warning[],
): (spot: Spot) => SpotWarning | undefined {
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
