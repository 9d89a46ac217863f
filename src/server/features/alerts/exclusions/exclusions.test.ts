import { expect, test } from 'vitest';
import { startPortal } from '#server/testing/portal.ts';
import { addSource } from '#server/testing/sources.ts';
import { startUpstream } from '#server/testing/upstream.ts';

const WITHDRAWN = 'It was marked as a false match, never to be matched again.';

async function watching(collection, watch) {
  const portal = await startPortal();
  const { admin } = portal;
  await admin.post(`/api/collections/${collection}`, { ...watch, id: 'ours' });
  const alerts = async (query) => (await admin.get(`/api/collections/alerts?${query}`)).body.items;
  const alertOn = async (title) => (await alerts('')).find((alert) => alert.title.startsWith(title));
  const path = async (title) => `/api/alerts/${(await alertOn(title)).id}/exclusions`;
  return {
    admin,
    alertOn,
    claim: (victim, group = 'Quartz') => admin.post('/api/collections/ransomlook_news', { victim, group }),
    publish: (title) => admin.post('/api/collections/geo_news', { title }),
    live: async () => (await alerts('withdrawn=false')).map(({ title }) => title).sort(),
    choices: async (title) => (await admin.get(await path(title))).body.items,
    exclude: async (title, body) => admin.post(await path(title), body),
    listed: async () =>
      (await admin.get(`/api/exclusions?watchCollection=${collection}&watchId=ours`)).body.items,
  };
}

test('an excluded victim stays excluded for any group, and through edits and imports, until it is allowed again', async () => {
  const { admin, claim, live, exclude, alertOn, listed } = await watching('suppliers', { name: 'Korwex AG' });
  await claim('Korwex Dental');
  await claim('Korwex Italia');
  const { id } = await alertOn('Korwex Dental');
  await admin.patch(`/api/collections/alerts/${id}`, { note: 'Not ours' });

  const { body: added } = await exclude('Korwex Dental');
  expect(added).toMatchObject({ kind: 'victim', text: 'Korwex Dental', alerts: 1, warning: null });
  expect((await exclude('Korwex Dental')).body.id).toBe(added.id);
  expect(await alertOn('Korwex Dental')).toMatchObject({
    quiet: 'withdrawn',
    withdrawal: { reason: WITHDRAWN },
    note: 'Not ours',
  });

  await claim('KORWEX DENTAL Ltd', 'Basalt');
  await admin.patch('/api/collections/suppliers/ours', { otherNames: ['Korwex Group'] });
  const imported = await admin.post('/api/import/suppliers', 'Name,Domain\nKorwex AG,korwex.example\n');
  expect(imported.body.updated).toBe(1);
  expect(await live()).toEqual(['Korwex Italia']);
  expect(await listed()).toMatchObject([{ id: added.id, text: 'Korwex Dental' }]);

  expect((await admin.delete(`/api/exclusions/${added.id}`)).status).toBe(204);
  expect(await live()).toEqual(['KORWEX DENTAL Ltd', 'Korwex Dental', 'Korwex Italia']);
  expect(await alertOn('Korwex Dental')).toMatchObject({ id, quiet: null, note: 'Not ours' });
  const entries = (await admin.get('/api/audit')).body.items.filter(({ action }) => /xcluded/.test(action));
  expect(entries.map(({ action }) => action)).toEqual([
    'Allowed an excluded match again',
    'Excluded a match',
  ]);
  expect(entries[1].target).toContain('the victim “Korwex Dental”');
});

test('excluding a namesake warns, and leaves the supplier’s own legal form matching', async () => {
  const { claim, live, exclude } = await watching('suppliers', { name: 'Korwex AG' });
  await claim('Korwex Inc.');
  expect((await exclude('Korwex Inc')).body.warning).toContain('A real claim under it will raise no alert');
  await claim('Korwex AG');
  expect(await live()).toEqual(['Korwex AG']);
});

test('an excluded phrase hides only the name inside it', async () => {
  const { publish, live, exclude, choices } = await watching('keywords', { keyword: 'Oman' });
  await publish('Drills in Gulf of Oman end');
  await publish('Tanker adrift in the gulf of Oman');
  expect(await choices('Drills')).toEqual([
    { kind: 'phrase', text: 'Gulf of Oman', alerts: 2, warning: null },
    { kind: 'phrase', text: 'Oman end', alerts: 1, warning: null },
    { kind: 'headline', text: 'Drills in Gulf of Oman end', alerts: 1, warning: null },
  ]);
  expect((await exclude('Drills', { text: 'Oman' })).body.error.message).toContain(
    'the phrase “Gulf of Oman”',
  );

  await exclude('Drills');
  await publish('Storm in Gulf of Oman');
  await publish('Oman closes the Gulf of Oman');
  expect(await live()).toEqual(['Oman closes the Gulf of Oman']);
});

test('a headline that is only the keyword can be excluded without blinding the watch', async () => {
  const { publish, live, exclude } = await watching('keywords', { keyword: 'Oman' });
  await publish('Oman');
  expect((await exclude('Oman')).body.kind).toBe('headline');
  await publish('Oman votes');
  expect(await live()).toEqual(['Oman votes']);
});

test('an excluded catalogue product covers its later flaws, and the last one warns', async () => {
  const { admin, live, exclude, choices } = await watching('products', { name: 'Relaygate' });
  const upstream = await startUpstream();
  const catalogue = (...vendors) =>
    JSON.stringify({
      vulnerabilities: vendors.map((vendorProject, index) => ({
        cveID: `CVE-2031-100${index}`,
        vendorProject,
        product: 'Relaygate',
        dateAdded: '2031-01-01',
      })),
    });
  const source = await addSource(admin, 'kev', upstream.serve('/', catalogue('Corvane', 'Mere')));
  await source.run();
  expect((await exclude('CVE-2031-1001')).body).toMatchObject({ text: 'Mere Relaygate', warning: null });

  upstream.serve('/', catalogue('Corvane', 'Mere', 'Mere'));
  await source.run();
  expect(await live()).toEqual(['CVE-2031-1000']);
  expect((await choices('CVE-2031-1000'))[0].warning).toContain('will then match nothing');
  const products = [{ id: 'ours', name: 'Relaygate' }];
  const [answer] = (await admin.post('/api/products/preview', { products })).body.items;
  expect(answer.matches).toMatchObject([{ vendor: 'Corvane', count: 1 }]);
});

test('the alert of a site has nothing to exclude', async () => {
  const place = { latitude: 6.45, longitude: 3.39 };
  const { admin, exclude } = await watching('sites', { name: 'Depot', ...place });
  await admin.post('/api/collections/scraped_events', { title: 'Flood', ...place });
  expect((await exclude('Flood')).body.error.message).toContain('Only the match of a supplier');
});

test('a supplier that is an everyday word in a headline is listed, but quiet', async () => {
  const { publish, alertOn } = await watching('suppliers', {
    name: 'Continental',
    domain: 'continental.example',
  });
  await publish('Continental shelf talks stall');
  await publish('Continental confirms a breach');
  expect((await alertOn('Continental shelf')).quiet).toBe('unverified');
  expect((await alertOn('Continental confirms')).quiet).toBeNull();
});
