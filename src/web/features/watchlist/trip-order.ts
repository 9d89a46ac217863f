import type { Leg } from '#shared/api/watches.ts';

export interface Trip {
  legs: Pick<Leg, 'from' | 'to'>[];
}

const STAGES = ['Travelling', 'Upcoming', 'Ended'] as const;
export type Stage = (typeof STAGES)[number];

function spanOf({ legs }: Trip): { first: string; last: string } {
  const days = legs.flatMap(({ from, to }) => [from, to]).sort();
  return { first: days[0] ?? '', last: days.at(-1) ?? '' };
}

/** By the day in UTC. Someone between two legs is still travelling. */
export function stageOf(trip: Trip): Stage {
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
