import { expect, test } from 'vitest';
import { startPortal } from '#server/testing/portal.ts';
import { findCity, placeLabel } from './find-places.ts';
import { loadGazetteer } from './gazetteer.ts';

const gazetteer = await loadGazetteer();

test.each([
  ['Cologne', 'Köln, Germany'],
  ['KOELN', 'Köln, Germany'],
  ['München (DE)', 'Munich, Germany'],
  ['Munich, Bavaria, Germany', 'Munich, Germany'],
  ['Frankfurt', 'Frankfurt am Main, Germany'],
  ['Lodz', 'Łódź, Poland'],
  ['Paris', 'Paris, France'],
  ['Paris, Texas', 'Paris, TX, United States'],
  ['London, ON', 'London, ON, Canada'],
  ['Birmingham, UK', 'Birmingham, United Kingdom'],
  ['New York, NY, USA', 'New York City, NY, United States'],
  ['Washington, D.C.', 'Washington, D.C., DC, United States'],
  ['Washington DC', 'Washington, D.C., DC, United States'],
  ['Saint Louis, MO', 'St. Louis, MO, United States'],
  ['Berlin, Deutschland', 'Berlin, Germany'],
  ['Berlin, DEU', 'Berlin, Germany'],
  ['10115 Berlin - DE', 'Berlin, Germany'],
  ['Berlin Germany', 'Berlin, Germany'],
  ['Germany, Berlin', 'Berlin, Germany'],
  ['München, Bayern, Deutschland', 'Munich, Germany'],
  ['Mailand, Italien', 'Milan, Italy'],
  ['Seoul, Korea, Republic of', 'Seoul, South Korea'],
  ['Seoul, Korea (Republic of)', 'Seoul, South Korea'],
  ['Kinshasa, Congo, Democratic Republic of the', 'Kinshasa, Democratic Republic of the Congo'],
  ['Taipei, Taiwan, Province of China', 'Taipei, Taiwan'],
  ['Hong Kong, China', 'Hong Kong, Hong Kong'],
  ['San Juan, Puerto Rico, USA', 'San Juan, Puerto Rico'],
  ['Nouméa, France', 'Nouméa, New Caledonia'],
  ['Acapulco, México', 'Acapulco de Juárez, Mexico'],
  ['Tapachula, Chiapas', 'Tapachula, Mexico'],
  ['Austin TX 78701', 'Austin, TX, United States'],
  ['Athens, Georgia, USA', 'Athens, GA, United States'],
  ['San Jose, CA, USA', 'San Jose, CA, United States'],
])('%s is %s', (written, label) => {
  expect(placeLabel(findCity(gazetteer, written))).toBe(label);
});

test('a city in doubt is refused with its candidates', () => {
  expect(() => findCity(gazetteer, 'Birmingham')).toThrow('Birmingham, United Kingdom or Birmingham, AL');
  expect(() => findCity(gazetteer, 'Springfield, USA')).toThrow('could be');
  expect(() => findCity(gazetteer, 'Paris, Japan')).toThrow('not a known city');
  expect(() => findCity(gazetteer, 'Berlin, Frankreich')).toThrow('not a known city');
  expect(() => findCity(gazetteer, '?')).toThrow('not a known city');
});

test('signed-in users get suggestions as they type', async () => {
  const { admin, visitor } = await startPortal();
  const first = async (q) => (await admin.get(`/api/places?q=${q}`)).body.items[0];
  expect(await first('tapach')).toMatchObject({
    name: 'Tapachula',
    country: 'MX',
    latitude: expect.closeTo(14.9, 1),
  });
  expect(await first('paris, tex')).toMatchObject({ region: 'TX' });
  expect(await first('seoul, Korea, Republic of')).toMatchObject({ country: 'KR' });
  expect(await first('Wien, Österreich')).toMatchObject({ name: 'Vienna' });
  expect(await first('')).toBeUndefined();
  expect((await visitor.get('/api/places?q=paris')).status).toBe(401);
});
