import { expect, test } from 'vitest';
import { DAY, timestamp } from '#server/platform/time.ts';
import { usState } from '#server/sources/us-state.ts';
import { startPortal } from '#server/testing/portal.ts';
import { replyOf } from '#server/testing/replies.ts';
import { rssOf } from '#server/testing/sources.ts';
import { COUNTRIES } from '#shared/countries/countries.ts';
import { mainBounds } from '#shared/countries/outline.ts';
import { recordAdvice } from '../../feeds/index.ts';
import { lookUpCountry } from './reports.ts';

const day = (offset) => timestamp(offset * DAY).slice(0, 10);
const titles = (items) => items.map(({ title }) => title);
const ROME = { latitude: 41.9, longitude: 12.5 };

async function start() {
  const portal = await startPortal();
  const { admin, db } = portal;
  async function add(collection, fields) {
    const { status, body } = await admin.post(`/api/collections/${collection}`, fields);
    expect(status).toBe(201);
    return body;
  }
  async function push(collection, items) {
    const numbered = items.map((item, index) => ({ id: `item-${index}`, ...item }));
    expect((await admin.post(`/api/collections/${collection}/batch`, { items: numbered })).status).toBe(200);
  }
  const advise = (title, pubDate) =>
    recordAdvice(db, usState.parse(replyOf(rssOf({ title, pubDate }))).items);
  const country = async (code) => (await admin.get(`/api/countries/${code}`)).body;
  return { ...portal, add, push, advise, country };
}

test('a country has its advice and changes, and an unknown one is refused', async () => {
  const { admin, visitor, advise, country } = await start();
  await advise('Italy - Level 2', '2 Jun 2025');
  await advise('Italy - Level 3', '9 Jun 2025');
  expect(await country('it')).toMatchObject({
    name: 'Italy',
    advice: [{ government: 'us', level: 3 }],
    adviceChanges: [{ from: 2, to: 3 }],
  });
  expect(await country('FR')).toMatchObject({ advice: [], adviceChanges: [], events: [], news: [] });
  expect((await admin.get('/api/countries/ZZ')).status).toBe(404);
  expect((await visitor.get('/api/countries/IT')).status).toBe(401);
});

test('news names a country in whole words, however it is written', async () => {
  const { push, country } = await start();
  const stories = {
    NE: ["Niger's border closes"],
    NG: ['Floods in Nigeria', 'Woman tells us of the Niger Delta'],
    SD: ['Talks on Sudan'],
    SS: ['South Sudan votes'],
    US: ['US sanctions a broker', 'U.S. agency warns'],
    CI: ['Cote d’Ivoire port strike', 'Ivory Coast cocoa'],
    LC: ['Storm nears Saint Lucia'],
    OM: [],
    FR: [],
  };
  const all = Object.values(stories).flat();
  await push(
    'geo_news',
    all.map((title) => ({ title, source: 'France 24' })),
  );
  await push('travel_advice', [{ title: 'Oman' }]);
  for (const [code, expected] of Object.entries(stories))
    expect(titles((await country(code)).news), code).toEqual(expected);
});

test("a country's few stories are found among many of a longer name, newest first", async () => {
  const { push, country } = await start();
  await push('cyber_news', [
    { title: 'Niger, earlier', date: '2024-01-01', link: 'javascript:alert(1)' },
    { title: 'Niger, later', date: '2024-02-01', url: 'https://news.example/a' },
    ...Array.from({ length: 200 }, () => ({ title: 'Nigeria', date: '2025-01-01' })),
  ]);
  expect((await country('NE')).news).toMatchObject([
    { title: 'Niger, later', link: 'https://news.example/a' },
    { title: 'Niger, earlier', link: null },
  ]);
});

test('events are those inside, offshore and just over the border, across the antimeridian too', async () => {
  const { push, country } = await start();
  await push('scraped_events', [
    { title: 'Inland', latitude: 15, longitude: -90.3 },
    { title: 'Offshore', latitude: 13, longitude: -91.5 },
    { title: 'Over the border', latitude: 14.9, longitude: -92.6 },
    { title: 'Without a position', country: 'GT' },
    { title: 'Mid-ocean', latitude: 13, longitude: -110 },
    { title: 'East of the line', latitude: -15.5, longitude: -179.2 },
  ]);
  const { events } = await country('GT');
  expect(titles(events)).toEqual(['Inland', 'Offshore', 'Over the border', 'Without a position']);
  expect(events[0].distanceKm).toBe(0);
  expect(events[1].distanceKm).toBeGreaterThan(90);
  expect(events[1].distanceKm).toBeLessThan(130);
  expect(titles((await country('FJ')).events)).toEqual(['East of the line']);
});

test("a country's first view holds its main lands", () => {
  const boundsOf = (code) => mainBounds(COUNTRIES.find((country) => country.code === code));
  expect(boundsOf('US').north).toBeLessThan(50);
  expect(boundsOf('PT').west).toBeGreaterThan(-10);
  expect(boundsOf('RU').east).toBeGreaterThan(185);
  expect(boundsOf('FJ').east - boundsOf('FJ').west).toBeLessThan(10);
});

test('the ceiling keeps back the watchlist and articles that are marked above it', async () => {
  const { db, admin, add } = await start();
  await add('geoArticles', { title: 'Ports of Italy', tlp: 'GREEN' });
  await add('advisoryArticles', { title: 'Tagged', countries: ['IT'] });
  await add('advisoryArticles', { title: 'Secret', countries: ['IT'], tlp: 'RED' });
  await add('advisoryArticles', { title: 'In passing', context: 'Italy', tlp: 'CLEAR' });
  await admin.delete(`/api/collections/geoArticles/${(await add('geoArticles', { title: 'Italy' })).id}`);
  await add('sites', { name: 'Rome office', ...ROME });
  await add('trips', { traveller: 'Back', legs: [{ place: 'Rome', ...ROME, from: day(-9), to: day(-2) }] });
  await add('trips', { traveller: 'There', legs: [{ place: 'Rome', ...ROME, from: day(-1), to: day(1) }] });
  const watch = await add('countries', { country: 'IT' });

  const green = await lookUpCountry(db, { ceiling: 'GREEN' }, 'Italy');
  expect([titles(green.articles), green.ours]).toEqual([['Ports of Italy'], null]);
  const amber = await lookUpCountry(db, { ceiling: 'AMBER' }, 'IT');
  expect(titles(amber.articles)).toEqual(['Tagged', 'Ports of Italy']);
  expect(amber.ours).toMatchObject({
    watchId: watch.id,
    sites: [{ name: 'Rome office' }],
    trips: [{ traveller: 'There' }],
  });
});

test("a trip's brief holds what is recent and near, under its highest marking", async () => {
  const { admin, add, push, advise } = await start();
  await advise('Italy - Level 2', '2 Jun 2025');
  await push('scraped_events', [
    { title: 'Slight', level: 'minor', event_date: day(-1), ...ROME },
    { title: 'Grave', level: 'severe', event_date: day(-3), ...ROME },
    { title: 'Long ago', level: 'severe', event_date: day(-90), ...ROME },
    { title: 'In Milan', level: 'moderate', event_date: day(-1), latitude: 45.46, longitude: 9.19 },
  ]);
  await add('sites', { name: 'Rome office', ...ROME });
  await add('geoArticles', { title: 'Italy, unfinished', tlp: 'RED' });
  await add('geoArticles', { title: 'Italy in brief', tlp: 'CLEAR', draft: false });
  const { id } = await add('trips', {
    traveller: 'Auditor',
    legs: [{ place: 'Rome', ...ROME, from: day(2), to: day(5) }],
  });
  const read = async () => (await admin.get(`/api/trips/${id}/brief`)).body;

  expect(await read()).toMatchObject({
    tlp: 'AMBER',
    legs: [{ events: { total: 2, items: [{ title: 'Grave' }, { title: 'Slight' }] } }],
    countries: [{ code: 'IT', advice: [{ level: 2 }] }],
    alerts: { items: [] },
    quietAlerts: 2,
    sites: { items: [{ name: 'Rome office' }] },
    articles: [{ title: 'Italy in brief' }],
  });
  await push('scraped_events', [{ title: 'Fresh', level: 'severe', event_date: day(0), ...ROME }]);
  expect((await read()).alerts).toMatchObject({ total: 1, items: [{ title: 'Fresh' }] });
  await admin.send('DELETE', '/api/collections/scraped_events/item-0');
  expect(await read(), 'once it is withdrawn').toMatchObject({ alerts: { total: 0 }, quietAlerts: 1 });
  await add('geoArticles', { title: 'Threats', countries: ['IT'], tlp: 'RED', draft: false });
  expect((await read()).tlp).toBe('RED');
  expect((await admin.get('/api/trips/none/brief')).status).toBe(404);
});
