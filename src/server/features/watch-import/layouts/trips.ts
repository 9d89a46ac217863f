import { Refusal } from '#server/platform/refusal.ts';
import { DAY } from '#server/platform/time.ts';
import type { Leg } from '#shared/api/watches.ts';
import type { Fields } from '#shared/fields.ts';
import { checkWatch } from '../../watchlist/index.ts';
import { dayOf } from '../cells/days.ts';
import { AREA_COLUMNS, CITY_HEADINGS, readArea } from './area.ts';
import { type Draft, type Layout, nameKey, withoutBlanks } from './layout.ts';

const MAX_LEGS = 100;

type DraftLeg = Pick<Leg, 'place' | 'from' | 'to'>;

export const trips: Layout<'trips'> = {
  columns: {
    traveller: {
      label: 'Traveller',
      headings:
        'traveller, traveler, traveller name, traveler name, employee, employee name, passenger, person, who, full name, name',
      required: true,
    },
    contact: {
      label: 'Contact',
      headings: 'contact, contact details, phone, mobile, phone number, telephone, email',
    },
    place: {
      label: 'Place',
      headings: `destination, destination city, ${CITY_HEADINGS}, where`,
      required: true,
    },
    ...AREA_COLUMNS,
    from: {
      label: 'From',
      headings:
        'start date, from date, date from, arrival, arrival date, arrive, check in, first day, start, from, departure, departure date, depart',
      required: true,
    },
    to: {
      label: 'To',
      headings:
        'end date, to date, date to, return, return date, departure, departure date, depart, check out, last day, end, until, to',
      required: true,
    },
    trip: {
      label: 'Trip',
      headings: 'trip, trip id, trip name, booking, booking reference',
      importOnly: true,
    },
  },
  namedBy: ['traveller'],

  read(cells, conventions) {
    const { traveller, contact, place } = cells;
    const [from, to] = [
      dayOf(cells.from ?? '', 'From', conventions),
      dayOf(cells.to ?? '', 'To', conventions),
    ];
    if (to < from) throw new Refusal('invalid', `The last day, ${to}, is before the first, ${from}.`);
    const area = readArea(cells, place, conventions);
    const fields = withoutBlanks({ traveller, contact, legs: [{ place, ...area.fields, from, to }] });
    // Checked leg by leg, so that a message names the row at fault and not the trip's first.
    checkWatch('trips', { ...fields, id: '' });
    return { fields, city: area.city };
  },

  write: ({ traveller, contact, legs }) => legs.map((leg) => ({ traveller, contact, ...leg })),

  /** A traveller's legs are one trip when the file says so, or else while each starts by the day after the last. */
  gather(drafts, failed) {
    const doubtful = new Set(failed.map(({ traveller }) => nameKey(traveller)));
    const latest = new Map<string, { trip: Draft; end: number }>();
    const gathered: Draft[] = [];
    const startOf = ({ fields }: Draft): number => Date.parse(legsOf(fields)[0]?.from ?? '');
    const dated = drafts.map((draft) => ({ draft, start: startOf(draft) }));

    for (const { draft, start } of dated.sort((one, other) => one.start - other.start)) {
      const { id, trip: reference = id, traveller } = draft.cells;
      const key = `${nameKey(traveller)}\n${reference}`;
      let open = latest.get(key);
      if (!open || (!reference && start > open.end + DAY)) {
        const isPartial = doubtful.has(nameKey(traveller));
        open = { trip: { ...draft, fields: { traveller, legs: [] }, isPartial }, end: start };
        latest.set(key, open);
        gathered.push(open.trip);
      }
      const legs = legsOf(open.trip.fields);
      for (const leg of legsOf(draft.fields)) {
        if (legs.length <= MAX_LEGS && !legs.some((other) => isSameStay(leg, other) && leg.to === other.to))
          legs.push(leg);
        open.end = Math.max(open.end, Date.parse(leg.to));
      }
      open.trip.fields = { ...draft.fields, ...open.trip.fields };
    }
    return gathered.sort((one, other) => one.row - other.row);
  },

  choose(fields, namesakes) {
    const legs = legsOf(fields);
    return (
      namesakes.find((trip) => trip.legs[0]?.from === legs[0]?.from) ??
      namesakes.find((trip) => trip.legs.some((stored) => legs.some((leg) => isSameStay(leg, stored))))
    );
  },

  revise({ fields, isPartial }, before) {
    const legs = legsOf(fields).map((leg) => {
      const stored = before.legs.find(({ place }) => nameKey(place) === nameKey(leg.place));
      return { radiusKm: stored?.radiusKm, ...leg };
    });
    // A row that could not be read must not cost the trip its stored leg.
    const kept = isPartial
      ? before.legs.filter((stored) => !legs.some((leg) => isSameStay(leg, stored)))
      : [];
    return { ...fields, legs: [...legs, ...kept] };
  },
};

function legsOf(fields: Fields): DraftLeg[] {
  return Array.isArray(fields.legs) ? fields.legs : [];
}

function isSameStay(one: DraftLeg, other: DraftLeg): boolean {
  return one.from === other.from && nameKey(one.place) === nameKey(other.place);
}
