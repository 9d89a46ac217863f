import { Refusal } from '#server/platform/refusal.ts';
import { SEVERITY_LEVELS } from '#shared/feeds/events.ts';
import { checkWatch } from '../../stored-form.ts';
import { dayOf } from '../cells/days.ts';
import { AREA_COLUMNS, CITY_HEADINGS, readArea } from './area.ts';
import { type Layout, withoutBlanks } from './layout.ts';

export const sites: Layout<'sites'> = {
  columns: {
    name: {
      label: 'Name',
      headings:
        'site name, name, site, sites, location name, office, office name, facility, facility name, standort, nom, nombre, location',
    },
    city: { label: 'City', headings: CITY_HEADINGS, importOnly: true },
    ...AREA_COLUMNS,
    threshold: { label: 'Threshold', headings: 'threshold, alert threshold, minimum severity, severity' },
    people: { label: 'People', headings: 'people, who is there, staff, contact, contacts' },
  },
  tellingFields: ['city', 'latitude', 'coordinates'],

  read(cells, conventions) {
    const name = conventions.headings.name ? cells.name : (cells.name ?? cells.city);
    if (!name) throw new Refusal('invalid', 'Name is empty.');
    const threshold = SEVERITY_LEVELS.find((level) => level === cells.threshold?.toLowerCase());
    if (cells.threshold && !threshold) {
      throw new Refusal(
        'invalid',
        `Threshold "${cells.threshold}" is not one of ${SEVERITY_LEVELS.join(', ')}.`,
      );
    }
    const { fields, ...found } = readArea(cells, cells.city, conventions);
    return { fields: withoutBlanks({ name, ...fields, threshold, people: cells.people }), ...found };
  },

  write: ({ name, country, latitude, longitude, radiusKm, threshold, people }) => [
    { name, country, latitude, longitude, radiusKm, threshold, people },
  ],
};

export const TRIP_HEADINGS = 'trip, trip id, trip name, booking, booking reference';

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
      headings: TRIP_HEADINGS,
      importOnly: true,
      kept: true,
    },
  },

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
    return { ...area, fields };
  },

  write: ({ traveller, contact, legs }) => legs.map((leg) => ({ traveller, contact, ...leg })),
};
