import { Refusal } from '#server/platform/refusal.ts';
import { SEVERITY_LEVELS } from '#shared/feeds/events.ts';
import { checkWatch } from '../../stored-form.ts';
import { dayOf } from '../cells/days.ts';
import { readArea } from './area.ts';
import { type Conversion, withoutBlanks } from './layout.ts';

export const sites: Conversion<'sites'> = {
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

export const trips: Conversion<'trips'> = {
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
