import { expect, test } from 'vitest';
import { startPortal } from '#server/testing/portal.ts';
import { findCity, loadGazetteer, placeLabel } from './index.ts';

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
])('%s is %s', (written, label) => {
  expect(placeLabel(findCity(gazetteer, written))).toBe(label);
});

test('a city in doubt is refused with its candidates', () => {
  expect(() => findCity(gazetteer, 'Birmingham')).toThrow('Birmingham, United Kingdom or Birmingham, AL');
  expect(() => findCity(gazetteer, 'Springfield, USA')).toThrow('could be');
  expect(() => findCity(gazetteer, 'Paris, Japan')).toThrow('not a known city');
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
  expect(await first('')).toBeUndefined();
  expect((await visitor.get('/api/places?q=paris')).status).toBe(401);
});
