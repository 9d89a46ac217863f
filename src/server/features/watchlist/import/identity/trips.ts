import type { Fields } from '#shared/fields.ts';
import { nameKey } from '../../stored-form.ts';
import type { Draft } from '../layouts/layout.ts';
import { describeWatch } from '../shown-watch.ts';
import { addedUnlessTold, type Identity, isMistyped } from './identity.ts';
import { groupBy, type Likeness, type Pairing, type Stored } from './pairing.ts';
import {
  byItinerary,
  byStay,
  byTravellerAnd,
  canMove,
  type Days,
  type DraftLeg,
  daysOf,
  gatherTrips,
  isAsLong,
  isMoved,
  legsOf,
  MOVES,
  mayBeMoved,
  referenceOf,
  stayOf,
  wholeLeg,
} from './trip-legs.ts';

/** A trip that a gap had split is sought among no more than this many. */
const MOST_PARTS = 200;

const placeOf = ({ place }: DraftLeg): string => nameKey(place);
const tripDays = (trip: Fields): Days => daysOf(legsOf(trip));
const byPlace = byTravellerAnd((legs) => legs.map(placeOf));
const byRoute = byTravellerAnd((legs) => [legs.map(placeOf).sort().join('\n')]);
const byMonth = byTravellerAnd((legs) => legs.flatMap(({ from, to }) => [from.slice(0, 7), to.slice(0, 7)]));

const overlap = (one: DraftLeg, other: DraftLeg): boolean => one.from <= other.to && other.from <= one.to;
const isSameVisit = (one: DraftLeg, other: DraftLeg): boolean =>
  overlap(one, other) && placeOf(one) === placeOf(other);

function someLegs(
  test: (leg: DraftLeg, stored: DraftLeg) => boolean,
): (draft: Draft, stored: Stored) => boolean {
  return ({ fields }, stored) =>
    legsOf(fields).some((leg) => legsOf(stored).some((other) => test(leg, other)));
}

/** Trips with different values under Trip are different, unless all their legs are the same. */
function unlessLabelledApart(likeness: Likeness): Likeness {
  return {
    ...likeness,
    holds(draft, stored, circumstances) {
      const [one, other] = [referenceOf(draft.fields), referenceOf(stored)];
      return (!one || !other || one === other) && (likeness.holds?.(draft, stored, circumstances) ?? true);
    },
  };
}

const LOOSER: Likeness[] = [
  { keysOf: byStay, takesFirst: true },
  { keysOf: byTravellerAnd((legs) => legs.slice(0, 1).map(({ from }) => from)), takesFirst: true },
  { keysOf: byMonth, holds: someLegs(isSameVisit), takesFirst: true },
  {
    keysOf: byTravellerAnd((legs, trip) =>
      referenceOf(trip) ? legs.map((leg) => `${referenceOf(trip)}\n${placeOf(leg)}`) : [],
    ),
    holds: ({ fields }, stored) => canMove(tripDays(fields), tripDays(stored)),
    warns: true,
  },
  ...MOVES.map(
    (move): Likeness => ({
      keysOf: byRoute,
      // The stored trip may be the one whose row could not be read.
      holds: ({ fields, isPartial }, stored, { shareKnown }) =>
        !isPartial && shareKnown >= move.shareKnown && isMoved(tripDays(fields), tripDays(stored), move.days),
      warns: true,
    }),
  ),
  {
    keysOf: byMonth,
    holds: someLegs((leg, stored) => leg.from < stored.to && stored.from < leg.to),
    doubt: addedUnlessTold('The traveller would be in two places at once.'),
  },
  {
    keysOf: byRoute,
    holds: ({ fields }, stored) => mayBeMoved(tripDays(fields), tripDays(stored)),
    doubt: addedUnlessTold('It has the same traveller and places, on other days.'),
  },
  {
    keysOf: (trip) => [legsOf(trip).map(wholeLeg).sort().join()],
    holds: ({ fields }, stored) => isMistyped(fields.traveller, stored.traveller),
    doubt: addedUnlessTold('It has the same legs, and nearly the same traveller.'),
  },
];

/** Whether a leg of the row's trip is a stored leg, perhaps with mended dates. */
function isMendedLeg(
  { fields, isPartial }: Draft,
  leg: DraftLeg,
  stored: DraftLeg,
  shareKnown: number,
): boolean {
  if (isSameVisit(leg, stored)) return true;
  if (isPartial || placeOf(leg) !== placeOf(stored)) return false;
  const isMiddle = legsOf(fields).slice(1, -1).includes(leg);
  return (
    (isMiddle && isAsLong(leg, stored) && canMove(leg, stored)) ||
    MOVES.some((move) => shareKnown >= move.shareKnown && isMoved(leg, stored, move.days))
  );
}

/**
 * A wrong or unreadable leg splits a trip, and the mended file joins it again. A stored trip is such a part if all
 * its legs are in the joined trip, and it brings one that the updated trip lacked. One that may as well be another
 * visit stays, with a warning.
 */
async function partsJoined({ pairs, unclaimed, shareKnown }: Pairing): Promise<Map<Draft, Stored[]>> {
  const loose = await groupBy([...unclaimed], byPlace);
  const parts = new Map<Draft, Stored[]>();
  for (const [draft, { before }] of pairs) {
    const legs = legsOf(draft.fields);
    const gained = legs.filter((leg) => !legsOf(before).some((stored) => isSameVisit(leg, stored)));
    const isPartOf = (some: DraftLeg[]) => (stored: DraftLeg) =>
      some.some((leg) => isMendedLeg(draft, leg, stored, shareKnown));
    const nearby = [
      ...new Set(
        byPlace({ ...draft.fields, legs: gained }).flatMap(
          (key) => loose.get(key)?.slice(0, MOST_PARTS) ?? [],
        ),
      ),
    ].filter((trip) => unclaimed.has(trip));
    const found = nearby.filter(
      (trip) => legsOf(trip).every(isPartOf(legs)) && legsOf(trip).some(isPartOf(gained)),
    );
    // Each gained leg was stored once at most: a second trip to the same place is another visit.
    const taken = new Set<Stored>();
    for (const leg of gained) {
      const own = found.filter((trip) => legsOf(trip).some(isPartOf([leg])));
      const trip =
        own.find((each) => legsOf(each).some((stored) => isSameVisit(leg, stored))) ??
        (own.length === 1 ? own[0] : undefined);
      if (!trip) warnOfOtherVisit(draft, leg, nearby);
      else if (unclaimed.delete(trip)) taken.add(trip);
    }
    if (taken.size > 0) parts.set(draft, [...taken]);
  }
  return parts;
}

function warnOfOtherVisit(draft: Draft, leg: DraftLeg, trips: Stored[]): void {
  const other = trips.find((trip) =>
    legsOf(trip).some((stored) => placeOf(stored) === placeOf(leg) && mayBeMoved(leg, stored)),
  );
  if (!other) return;
  const warning = `${describeWatch('trips', other)} stays as another visit. Delete it if this trip replaces it.`;
  if (!draft.warning?.includes(warning)) draft.warning = [draft.warning, warning].join(' ').trim();
}

export const tripIdentity: Identity = {
  namedBy: ['traveller'],
  gather: gatherTrips,
  likenesses: [{ keysOf: byItinerary, takesFirst: true }, ...LOOSER.map(unlessLabelledApart)],
  absorbed: partsJoined,

  revise({ fields, isPartial }, before): Fields {
    const stored = before ? legsOf(before) : [];
    const rank = (leg: DraftLeg): number => stored.findIndex((other) => wholeLeg(other) === wholeLeg(leg));
    const legs = legsOf(fields)
      .map((leg) => {
        const earlier = stored[rank(leg)] ?? stored.find((other) => placeOf(other) === placeOf(leg));
        return { radiusKm: earlier?.radiusKm, ...leg };
      })
      // Legs that begin on one day stay in their stored order.
      .sort((one, other) => rank(one) - rank(other));
    // A row that could not be read must not cost the trip its stored leg.
    const kept = isPartial ? stored.filter((old) => !legs.some((leg) => stayOf(leg) === stayOf(old))) : [];
    return { ...fields, legs: [...legs, ...kept] };
  },
};
