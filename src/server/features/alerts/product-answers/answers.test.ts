import { describe, expect, test } from 'vitest';
import { matchWatchesAgain } from '#server/platform/database/migrations/016-match-again.ts';
import { THE_PORTAL } from '#server/platform/reader.ts';
import { kevFile } from '#server/sources/fixtures/reference-files.ts';
import { capturesAreMissing, readCapture } from '#server/testing/captures.ts';
import { startPortal } from '#server/testing/portal.ts';
import { addSource } from '#server/testing/sources.ts';
import { startUpstream } from '#server/testing/upstream.ts';
import { withReactions } from '../../../reactions.ts';
import { CATALOGUES } from './answers.ts';

const PRODUCTS = '/api/collections/products';
const CATALOGUE = kevFile(
  { cveID: 'CVE-2099-0001' },
  { cveID: 'CVE-2099-0002' },
  { cveID: 'CVE-2099-0003', product: 'Gateway Mobile' },
  {
    cveID: 'CVE-2099-0004',
    vendorProject: 'Ledgerwick',
    product: 'Transfer and Archive',
    vulnerabilityName: '',
  },
);

async function withCatalogue(file: string | Buffer = CATALOGUE) {
  const [portal, upstream] = [await startPortal(), await startUpstream()];
  await (await addSource(portal.admin, 'kev', upstream.serve('/', file))).run();
  return portal;
}

const preview = async ({ admin }, ...products) =>
  (await admin.post('/api/products/preview', { products })).body;
const alertsOf = async ({ admin }, id) =>
  (await admin.get(`/api/collections/alerts?watchId=${id}&limit=1000`)).body.items;

test('a product says which entries it answers to, and how surely', async () => {
  const portal = await withCatalogue();
  expect(await preview(portal, { vendor: 'Corvane Inc.', name: 'Gateway 7.2 (x64)' })).toEqual({
    catalogueSize: 4,
    items: [
      {
        strong: 2,
        possible: 1,
        matches: [
          { vendor: 'Corvane', product: 'Gateway', confidence: 'strong', count: 2 },
          { vendor: 'Corvane', product: 'Gateway Mobile', confidence: 'possible', count: 1 },
        ],
        nearest: [],
      },
    ],
  });
});

test('a product that answers to none is offered the nearest name, which then raises its alerts', async () => {
  const portal = await withCatalogue();
  const product = { id: 'mover', vendor: 'Tarn', name: 'Transfr 3' };
  await portal.admin.post(PRODUCTS, product);
  const [answer] = (await preview(portal, product)).items;
  expect(answer).toEqual({
    strong: 0,
    possible: 0,
    matches: [],
    nearest: [{ name: 'Ledgerwick Transfer', count: 1 }],
  });
  expect(await alertsOf(portal, 'mover')).toEqual([]);

  await portal.admin.patch(`${PRODUCTS}/mover`, { otherNames: [answer.nearest[0].name] });
  expect(await alertsOf(portal, 'mover')).toMatchObject([{ itemId: 'CVE-2099-0004', confidence: 'strong' }]);
});

test('products that answer to none are counted, but not before there is a catalogue', async () => {
  const products = ['Gateway 7', 'Beacon', 'Lantern'].map((name) => ({ vendor: 'Corvane', name }));
  const watches = products.map((watch) => ({ collection: 'products', watch }));
  const count = ({ db }) => CATALOGUES.products.countWithoutEntry(db, THE_PORTAL, watches);
  const empty = await startPortal();
  expect(await count(empty)).toBeNull();
  expect((await preview(empty, ...products)).catalogueSize).toBe(0);
  expect(await count(await withCatalogue())).toBe(2);
});

test('the list can be narrowed to the products that answer to none', async () => {
  const { admin } = await withCatalogue();
  const items = ['Gateway 7', 'Beacon', 'Lantern'].map((name) => ({
    id: name.slice(0, 4),
    vendor: 'Corvane',
    name,
  }));
  await admin.post(`${PRODUCTS}/batch`, { items });
  await admin.post(PRODUCTS, { vendor: 'Corvane Inc.', name: 'Gateway 7' });
  const names = async (query) =>
    (await admin.get(`${PRODUCTS}?catalogueEntries=none&${query}`)).body.items.map(({ name }) => name);
  expect(await names('')).toEqual(['Beacon', 'Lantern']);
  expect(await names('q=lant')).toEqual(['Lantern']);
});

test('an upgrade gives a product the alerts that it had missed, as history', async () => {
  const portal = await withCatalogue();
  const data = JSON.stringify({ id: 'old', vendor: 'Corvane', name: 'Gateway Mobile 7 (x64)' });
  const row = await portal.db
    .insertInto('watches')
    .values({ collection: 'products', id: 'old', identity: 'old', name: 'old', data })
    .returning('seq as watchSeq')
    .execute();
  await portal.db.insertInto('watch_changes').values(row).execute();
  await matchWatchesAgain(portal.db);
  await withReactions(portal).onWatchesSaved();
  expect((await alertsOf(portal, 'old')).map(({ quiet }) => quiet)).toEqual([
    'history',
    'history',
    'history',
  ]);
});

test('a script may keep anything under the name otherNames', async () => {
  const { admin } = await startPortal();
  const { body } = await admin.post(PRODUCTS, { name: 'Gateway', otherNames: { de: 'Tor' } });
  expect(body.otherNames).toEqual({ de: 'Tor' });
});

describe.skipIf(capturesAreMissing())('the real catalogue', () => {
  const real = () => withCatalogue(readCapture('sources/kev/kev-2025-08-25.json'));

  test('inventory rows get 95% of their flaws, and none of a sibling as strong', {
    timeout: 120_000,
  }, async () => {
    const portal = await real();
    const { products } = JSON.parse(readCapture('product-matches.json').toString());
    const items = products.map(({ vendor, name }, id) => ({ id: `row${id}`, vendor, name }));
    await portal.admin.post(`${PRODUCTS}/batch`, { items });

    const missed: string[] = [];
    const wronglyStrong: string[] = [];
    for (const [id, { name, must, never }] of products.entries()) {
      const found = new Map(
        (await alertsOf(portal, `row${id}`)).map((alert) => [alert.itemId, alert.confidence]),
      );
      missed.push(...must.filter((cve) => !found.has(cve)));
      wronglyStrong.push(
        ...never.filter((cve) => found.get(cve) === 'strong').map((cve) => `${name}: ${cve}`),
      );
    }
    expect(missed.length / products.flatMap(({ must }) => must).length).toBeLessThanOrEqual(0.05);
    expect(wronglyStrong).toEqual([]);
  });

  test('a name with details gets what the bare name gets, and renamed products are found', async () => {
    const portal = await real();
    const answer = async (vendor, name) => (await preview(portal, { vendor, name })).items[0];
    expect(await answer('Microsoft', 'Exchange Server 2019')).toEqual(
      await answer('Microsoft', 'Exchange Server'),
    );
    expect(await answer('Microsoft', 'Windows 11')).toEqual(await answer('Microsoft', 'Windows'));
    expect(await answer('Mozilla', 'Mozilla Firefox (x64 en-US)')).toMatchObject({ strong: 12 });
    expect(await answer('Apache', 'Log4j')).toMatchObject({ strong: 2 });
    expect(await answer('Broadcom', 'vCenter Server')).toMatchObject({ strong: 10 });
    expect(await answer('Zimbra', 'Zimbra')).toMatchObject({ strong: 13 });
    expect(await answer('Fortinet', 'FortiGate')).toMatchObject({ strong: 16 });
  });
});
