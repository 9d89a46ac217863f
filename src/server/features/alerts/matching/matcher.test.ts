import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkWatch } from '../../watchlist/index.ts';
import { createMatcher, matcherOf } from './matcher.ts';

const LIMA = { latitude: -12.05, longitude: -77.04 };
const LEG = { place: 'Lima', ...LIMA, from: '2026-03-01', to: '2026-03-09' };

/** Many share words, domains or vendors, so that removing one could take another's entries with it. */
const WATCHES = Object.entries({
  suppliers: [
    { name: 'Quillon' },
    { name: 'Quillon Freight Ltd', domain: 'quillon.example' },
    { name: 'Quillon Freight Lines', otherNames: ['Quillon Freight', 'Müller Bau', 'Mueller Bau'] },
    { name: 'AB Müller Bau', domain: 'quillon.example' },
  ],
  products: [
    { vendor: 'Fortinet', name: 'FortiGate 60F' },
    { vendor: 'Fortinet', name: 'FortiOS', otherNames: ['FortiOS'] },
    { vendor: 'Quillon', name: 'Gatekeeper' },
    { name: 'Gatekeeper' },
  ],
  keywords: [{ keyword: 'port' }, { keyword: 'port strike' }, { keyword: 'Port-Strike' }],
  sites: [{ name: 'Depot', ...LIMA }],
  trips: [{ traveller: 'Ana', legs: [LEG] }],
  countries: [{ country: 'PE' }],
}).flatMap(([collection, all]) => all.map((fields) => checkWatch(collection, { id: 'id', ...fields })));

const ITEMS = [
  ['ransomlook_news', { victim: 'Quillon Freight' }],
  ['ransomlook_news', { victim: 'quillon.example' }],
  ['ransomlook_news', { victim: 'Mueller Bau GmbH' }],
  ['geo_news', { title: 'Port strike halts Quillon Freight Lines' }],
  ['cyber_news', { title: 'Flaws in Quillon Gatekeeper and Fortinet FortiOS' }],
  ['kev', { vendor: 'Fortinet', product: 'FortiOS' }],
  ['kev', { vendor: 'Quillon', product: 'Multiple Products' }],
  ['scraped_events', { title: 'Quake', ...LIMA, level: 'extreme', country: 'PE', event_date: '2026-03-02' }],
  ['travel_advice', { country: 'PE', adviceChange: { from: 1, to: 3 }, arrivedAt: '2026-03-02' }],
];

async function answersOf(matcher) {
  const matches = [];
  for (const [collection, item] of ITEMS) {
    const found = (await matcher.matchIn(collection))({ id: 'item', ...item });
    matches.push(found.sort((one, other) => one.watch.seq - other.watch.seq));
  }
  return { collections: matcher.collections().sort(), matches };
}

test('each of the sample watches matches an item', async () => {
  const matcher = await matcherOf(WATCHES.map((watch, seq) => ({ ...watch, seq })));
  const matched = (await answersOf(matcher)).matches.flat().map(({ watch }) => watch.seq);
  expect(new Set(matched)).toEqual(new Set(WATCHES.keys()));
});

test('after any additions, changes and removals, a matcher answers as a fresh one does', async () => {
  const change = fc.tuple(fc.nat(5), fc.option(fc.constantFrom(...WATCHES), { nil: undefined, freq: 3 }));
  await fc.assert(
    fc.asyncProperty(fc.array(change, { maxLength: 30, size: 'max' }), async (changes) => {
      const updated = createMatcher();
      for (const [seq, watch] of changes) updated.set(seq, watch && { ...watch, seq });
      const left = [...new Map(changes)].flatMap(([seq, watch]) => (watch ? [{ ...watch, seq }] : []));
      expect(await answersOf(updated)).toEqual(await answersOf(await matcherOf(left)));
    }),
  );
});
