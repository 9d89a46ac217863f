import { expect, test } from 'vitest';
import { DAY, timestamp } from '#server/platform/time.ts';
import { startPortal } from '#server/testing/portal.ts';

test('a severe event where people are comes before a graver one where a traveller is still to arrive', async () => {
  const { admin } = await startPortal();
  const places = {
    Manisa: { latitude: 38.6, longitude: 27.4 },
    Sendai: { latitude: 38.3, longitude: 140.9 },
    Arequipa: { latitude: -16.4, longitude: -71.5 },
  };
  const leg = (place, first, last) => ({
    place,
    ...places[place],
    from: timestamp(first * DAY).slice(0, 10),
    to: timestamp(last * DAY).slice(0, 10),
  });
  await admin.post('/api/collections/sites', { name: 'Example plant', ...places.Manisa });
  await admin.post('/api/collections/trips', {
    traveller: 'Auditor',
    legs: [leg('Arequipa', -2, 2), leg('Sendai', 5, 7)],
  });
  for (const [title, severity] of [
    ['Manisa', 'Orange'],
    ['Arequipa', 'Red'],
    ['Sendai', 'Red'],
  ])
    await admin.post('/api/collections/scraped_events', {
      title,
      severity,
      category: 'Weather',
      ...places[title],
    });

  const { items } = (await admin.get('/api/incidents')).body;
  expect(items.map(({ title, level }) => `${title}: ${level}`)).toEqual([
    'Arequipa: extreme',
    'Manisa: severe',
    'Sendai: extreme',
  ]);
});
