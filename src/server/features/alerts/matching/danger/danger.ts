import { isInTown, loadGazetteer, type Town } from '#server/platform/places/gazetteer.ts';
import { parseDate } from '#server/sources/reading/dates.ts';
import type { Leg, Watch } from '#shared/api/watches.ts';
import { isAtLeast } from '#shared/feeds/events.ts';
import { itemSummary } from '#shared/feeds/kinds.ts';
import { textAt } from '#shared/fields.ts';
import { DEFAULT_THRESHOLD } from '#shared/watches/kinds.ts';
import { isAheadOf, legsAround, type Place, whoIsAt, whoIsOn } from '../places.ts';
import type { Match, MatchItem } from '../rule.ts';
import { dangerIn } from './danger-words.ts';
import { scenesOf } from './scenes.ts';

const LONGEST_HEADLINE = 300;

/** Sites and trips, against headlines about danger in their cities. */
export async function dangerMatcher(places: ReadonlySet<Place>): Promise<MatchItem> {
  const gazetteer = await loadGazetteer();
  return (item) => {
    const headline = textAt(item, 'title').slice(0, LONGEST_HEADLINE);
    const danger = dangerIn(headline);
    if (!danger) return [];
    const { what, level, isLoose, isOver } = danger;
    const time = Date.parse(parseDate(textAt(item, 'date')) ?? textAt(item, 'arrivedAt'));

    return scenesOf(gazetteer, headline, itemSummary(item)).flatMap((town) =>
      [...places].flatMap((watch): Match[] => {
        const who = whoIsIn(town, watch, time);
        if (!who) return [];
        const threshold = watch.collection === 'sites' ? watch.watch.threshold : DEFAULT_THRESHOLD;
        const condition = isOver ? 'ended' : isAtLeast(level, threshold) ? undefined : 'minor';
        const reason = `The headline ${isLoose ? 'may report' : 'reports'} ${what} in ${town.name}, ${who}`;
        const arrival = watch.collection === 'trips' && {
          beforeArrival: isAheadOf(legsIn(town, watch.watch, time), time),
        };
        return [{ watch, reason, level, condition, confidence: isLoose ? 'possible' : 'strong', ...arrival }];
      }),
    );
  };
}

function whoIsIn(town: Town, { collection, watch }: Place, time: number): string | undefined {
  if (collection === 'sites') return isInTown(town, watch) ? `where we have ${whoIsAt(watch)}` : undefined;
  if (collection !== 'trips') return undefined;
  const [leg] = legsIn(town, watch, time);
  return leg && whoIsOn(watch, leg);
}

function legsIn(town: Town, trip: Watch<'trips'>, time: number): Leg[] {
  return legsAround(trip, time).filter((leg) => isInTown(town, leg));
}
