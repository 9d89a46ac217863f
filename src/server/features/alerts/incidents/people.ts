import type { Person } from '#shared/api/incidents.ts';
import type { AnyWatch, Watch } from '#shared/api/watches.ts';
import { distanceKm, type Position } from '#shared/distance.ts';
import { isAtLeast } from '#shared/feeds/events.ts';
import { addTo } from '#shared/lists.ts';
import { extraOf } from '#shared/watches/fields.ts';
import type { TrackedAlert } from '../follow.ts';
import { legsAround, legsNamedIn, presenceOn } from '../matching/places.ts';
import { gravityOf, isAboutPeople, lastRaisedAt } from './columns.ts';
import { headcountOf, phonesOf } from './contacts.ts';
import type { EventFacts } from './events.ts';

/* The sites and travellers that an incident concerns. */

/** What is read besides the alerts. */
export interface Surroundings {
  now: number;
  /** Undefined once it is deleted. */
  watchOf(alert: TrackedAlert): AnyWatch | undefined;
  eventOf(alert: TrackedAlert): EventFacts | undefined;
}

const PRESENCES: Person['presence'][] = ['there', 'left', 'coming'];

/** `alerts` has the gravest first. Distances are from the main event, unless a severe one is graver for that person. */
export function peopleOf(
  alerts: TrackedAlert[],
  mainItemId: string | undefined,
  around: Surroundings,
): Person[] {
  const byWatch = new Map<string, TrackedAlert[]>();
  for (const alert of alerts.filter(isAboutPeople))
    addTo(byWatch, `${alert.watchCollection} ${alert.watchId}`, alert);
  const stands = alerts.some(({ withdrawal }) => !withdrawal);
  const people = [...byWatch.values()].flatMap((own) => {
    const isConcerned = !stands || own.some(({ withdrawal }) => !withdrawal) || rollCallOf(own);
    return isConcerned ? (personOf(own, mainItemId, around) ?? []) : [];
  });
  return people.sort(
    (one, other) =>
      nearestFirst(one, other) ||
      (other.headcount ?? 1) - (one.headcount ?? 1) ||
      one.name.localeCompare(other.name),
  );
}

type Whereabouts = Pick<Person, 'presence' | 'cameLater' | 'km' | 'leg'>;

function nearestFirst(one: Whereabouts, other: Whereabouts): number {
  const km = (where: Whereabouts): number => where.km ?? Number.MAX_SAFE_INTEGER;
  return (
    PRESENCES.indexOf(one.presence) - PRESENCES.indexOf(other.presence) ||
    Number(one.cameLater ?? 0) - Number(other.cameLater ?? 0) ||
    km(one) - km(other)
  );
}

function personOf(
  alerts: TrackedAlert[],
  mainItemId: string | undefined,
  { now, watchOf, eventOf }: Surroundings,
): Person | undefined {
  const [gravest] = alerts;
  if (!gravest) return undefined;
  const isMain = (each: TrackedAlert): boolean => each.itemId === mainItemId;
  const main = alerts.find((each) => isMain(each) && !each.withdrawal) ?? gravest;
  const alert = isAtLeast(gravest.level, 'severe') && gravityOf(gravest) > gravityOf(main) ? gravest : main;
  const found = watchOf(alert);
  if (found?.collection !== 'sites' && found?.collection !== 'trips')
    return deleted(alert, rollCallOf(alerts));
  const event = eventOf(alert);
  const extra = extraOf(found.watch);
  const { contact, ...person } =
    found.collection === 'sites'
      ? {
          name: found.watch.name,
          contact: found.watch.people,
          leg: null,
          presence: 'there' as const,
          km: kmFrom(event, found.watch),
        }
      : {
          name: found.watch.traveller,
          contact: found.watch.contact,
          ...whereIs(found.watch, alert.reason, event, now),
        };
  return {
    watchId: found.watch.id,
    watchCollection: found.collection,
    ...person,
    ...(person.presence === 'left' &&
      alerts.every(({ beforeArrival }) => beforeArrival) && { cameLater: true }),
    ...(!isMain(alert) && typeof event?.magnitude === 'number' && { otherShock: event.magnitude }),
    headcount: headcountOf(contact ?? '', extra),
    contact: contact ?? '',
    phones: phonesOf(contact ?? '', extra),
    rollCall: rollCallOf(alerts),
  };
}

/** What was heard from them must not vanish with their watch. */
function deleted(
  { watchId, watchCollection, watchName }: TrackedAlert,
  rollCall: Person['rollCall'],
): Person | undefined {
  if (!rollCall) return undefined;
  return {
    ...{
      watchId,
      watchCollection: watchCollection === 'trips' ? 'trips' : 'sites',
      name: watchName,
      rollCall,
    },
    ...{ leg: null, presence: 'there', km: null, headcount: null, contact: '', phones: [] },
  };
}

function kmFrom(event: EventFacts | undefined, place: Position): number | null {
  const { latitude = null, longitude = null } = event ?? {};
  return latitude === null || longitude === null
    ? null
    : Math.round(distanceKm({ latitude, longitude }, place));
}

/** A trip may pass the place twice, or move about in the country. The leg that matters is the one they are on. */
function whereIs(
  trip: Watch<'trips'>,
  reason: string,
  event: EventFacts | undefined,
  now: number,
): Whereabouts {
  const inTime = event ? legsAround(trip, Date.parse(event.time)) : trip.legs;
  const near = inTime.filter((leg) => (kmFrom(event, leg) ?? Number.POSITIVE_INFINITY) <= leg.radiusKm);
  const named = legsNamedIn(reason, trip.legs);
  const inCountry = event ? inTime.filter(({ country }) => country && country === named[0]?.country) : [];
  const legs = [near, inCountry, named].find(({ length }) => length > 0) ?? trip.legs;
  const [where] = legs
    .map((leg) => ({
      leg: { place: leg.place, from: leg.from, to: leg.to },
      presence: presenceOn(leg, now),
      km: kmFrom(event, leg),
    }))
    .sort(nearestFirst);
  return where ?? { leg: null, presence: 'there', km: null };
}

/** The latest answer on any of one watch's alerts. */
function rollCallOf(alerts: TrackedAlert[]): Person['rollCall'] {
  const answers = alerts.flatMap(({ memory }) => memory.deeds ?? []).filter((deed) => 'rollCall' in deed);
  const {
    rollCall: state,
    by = '',
    at = '',
  } = answers.sort((one, other) => one.at.localeCompare(other.at)).at(-1) ?? {};
  if (!state) return null;
  const isOutdated = alerts.some(
    (alert) => !alert.quiet && !alert.partOf && isAtLeast(alert.level, 'severe') && lastRaisedAt(alert) > at,
  );
  return { state, by, at, isOutdated };
}
