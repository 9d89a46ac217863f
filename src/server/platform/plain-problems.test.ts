import { expect, test } from 'vitest';
import { startPortal } from '#server/testing/portal.ts';

const SITE = { name: 'Example depot', latitude: 14.9, longitude: -92.26 };
const LEG = { place: 'Lima', latitude: -12, longitude: -77, from: '2031-02-01', to: '2031-02-02' };
const REPORT = {
  title: 'Road closed',
  category: 'Other',
  level: 'minor',
  latitude: 1,
  longitude: 2,
  event_date: '2026-03-01T10:00:00Z',
};

test.each([
  ['collections/sites', { ...SITE, name: ' ' }, 'name', 'must not be empty'],
  ['collections/sites', { ...SITE, name: 'x'.repeat(301) }, 'name', 'must be at most 300 characters'],
  ['collections/sites', { ...SITE, name: undefined }, 'name', 'must be given'],
  ['collections/sites', { ...SITE, latitude: null }, 'latitude', 'must be a number'],
  ['collections/sites', { ...SITE, latitude: -91 }, 'latitude', 'must be at least -90'],
  ['collections/sites', { ...SITE, radiusKm: 0 }, 'radiusKm', 'must be more than 0'],
  ['collections/trips', { traveller: 'A', legs: [] }, 'legs', 'must not be empty'],
  [
    'collections/trips',
    { traveller: 'A', legs: [{ ...LEG, from: '1 May' }] },
    'legs.0.from',
    'must be a date, such as 2026-03-31',
  ],
  ['events/reports', { ...REPORT, level: 'bad' }, 'level', 'must be one of minor, moderate, severe, extreme'],
  ['events/reports', { ...REPORT, link: 'ftp://example.com' }, 'link', 'must be an http or https address'],
])('%s refuses in plain words, case %#', async (path, body, field, message) => {
  const { admin } = await startPortal();
  const { error } = (await admin.post(`/api/${path}`, body)).body;
  expect(error.problems[0]).toEqual({ field, message });
  expect(error.message).toContain(`${field}: ${message}`);
});

test('a thing that is gone is called what people call it', async () => {
  const { admin } = await startPortal();
  const { error } = (await admin.patch('/api/events/reports/gone', { title: 'Road open' })).body;
  expect(error).toEqual({
    code: 'not-found',
    message: 'That event no longer exists, or never did.',
    id: 'gone',
  });
});
