import type { ReactNode } from 'react';
import type { Leg } from '#shared/api/watches.ts';
import { writtenRange } from '#shared/written-dates.ts';
import { Badge } from '#web/ui/badges.tsx';
import classes from './watchlist.module.css';

export interface Trip {
  legs: Pick<Leg, 'from' | 'to'>[];
}

const STAGES = ['Travelling', 'Upcoming', 'Ended'] as const;
type Stage = (typeof STAGES)[number];

function spanOf({ legs }: Trip): { first: string; last: string } {
  const days = legs.flatMap(({ from, to }) => [from, to]).sort();
  return { first: days[0] ?? '', last: days.at(-1) ?? '' };
}

/** By the day in UTC. Someone between two legs is still travelling. */
function stageOf(trip: Trip): Stage {
  const today = new Date().toISOString().slice(0, 10);
  const { first, last } = spanOf(trip);
  if (today < first) return 'Upcoming';
  return today > last ? 'Ended' : 'Travelling';
}

/** Current trips, then upcoming ones from the soonest, then ended ones from the latest. */
export function byNearness(one: Trip, other: Trip): number {
  const stage = stageOf(one);
  const apart = STAGES.indexOf(stage) - STAGES.indexOf(stageOf(other));
  if (apart !== 0) return apart;
  if (stage === 'Ended') return spanOf(other).last.localeCompare(spanOf(one).last);
  return spanOf(one).first.localeCompare(spanOf(other).first);
}

const TONES = { Travelling: 'success', Upcoming: 'accent', Ended: undefined } as const;

export function TripBadge({ trip }: { trip: Trip }): ReactNode {
  const stage = stageOf(trip);
  return <Badge tone={TONES[stage]}>{stage}</Badge>;
}

export function Itinerary({ legs }: { legs: Leg[] }): ReactNode {
  return (
    <ol className={classes.itinerary} dir="ltr">
      {legs.map(({ place, from, to }) => (
        <li key={[place, from, to].join()}>
          <bdi>{place}</bdi> <span>{writtenRange({ from, to })}</span>
        </li>
      ))}
    </ol>
  );
}
