import { Refusal } from '#server/platform/refusal.ts';
import { SEVERITY_LEVELS } from '#shared/feeds/events.ts';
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
