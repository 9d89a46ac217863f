import type { ReactNode } from 'react';
import type { Leg } from '#shared/api/watches.ts';
import { writtenRange } from '#shared/written-dates.ts';
import { Badge } from '#web/ui/badge.tsx';
import { stageOf, type Trip } from './trip-order.ts';
import classes from './watchlist.module.css';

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
