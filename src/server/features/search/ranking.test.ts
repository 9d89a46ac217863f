import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startPortal } from '#server/testing/portal.ts';
import { refang } from '#shared/indicators/defang.ts';
import { fold } from '#shared/text.ts';
import { replaceSet } from '../collector/index.ts';

/** The articles are given oldest first. */
async function withArticles(articles, prepare) {
  const portal = await startPortal();
  await prepare?.(portal);
  const items = Object.entries(articles).map(([id, fields], day) => ({
    id,
    createdAt: new Date(2025, 0, day + 1).toISOString(),
    ...fields,
  }));
  await portal.admin.post('/api/collections/advisoryArticles/batch', { items });
  const get = async (path, q, rest = '') =>
    (await portal.admin.get(`${path}?q=${encodeURIComponent(q)}${rest}`)).body;
  return {
    ...portal,
    search: (q, rest) => get('/api/search', q, rest),
    further: (q) => get('/api/search/further', q),
  };
}
const ids = ({ items }) => items.map(({ id }) => id);

test('an exact title comes first, then title matches, then the rest, each newest first, in pages', async () => {
  const { search } = await withArticles({
    exact: { title: ' Gateway ' },
    oldTitle: { title: 'A gateway flaw' },
    newTitle: { title: 'Gateways' },
    oldText: { context: 'gateway' },
    newText: { context: 'gateway' },
  });
  expect(ids(await search('gateway'))).toEqual(['exact', 'newTitle', 'oldTitle', 'newText', 'oldText']);
  expect(await search('gateway', '&limit=1&offset=3')).toMatchObject({
    items: [{ id: 'newText' }],
    total: 5,
  });
  expect(await search('gateway', '&offset=9')).toEqual({ items: [], total: 5 });
});

test('a partial CVE id finds both, and a whole one puts its own article first', async () => {
  const { search } = await withArticles({ a: { cves: 'CVE-2031-4410' }, b: { title: 'On CVE-2031-44109' } });
  expect(ids(await search('cve-2031-4')).sort()).toEqual(['a', 'b']);
  expect(ids(await search('CVE-2031-4410'))).toEqual(['a', 'b']);
});

test('the passage names its field and shows the match as it was written', async () => {
  const { search } = await withArticles({
    a: {
      recommendations: `${'Die Straße ﬂoods. '.repeat(9)}Block hxxps://bad[.]example[.]com/a in Zu\u0308rich.`,
      risk: 'plain.example.org',
      tags: ['Law Sector'],
    },
  });
  const found = async (q) => {
    const { label, match } = (await search(q)).items[0].passage;
    return `${label}: ${match}`;
  };
  expect(await found('https://bad.example.com')).toBe('Recommendations: hxxps://bad[.]example[.]com');
  expect(await found('plain[.]example')).toBe('Risk: plain.example');
  expect(await found('ZÜ')).toBe('Recommendations: Zu\u0308');
  expect(await found('strasse flo')).toBe('Recommendations: Straße ﬂo');
  expect(await found('law s')).toBe('Tags: Law S');
  expect((await search('block')).items[0].passage).toMatchObject({
    before: expect.stringMatching(/^\.\.\..* ﬂoods\. $/),
    match: 'Block',
  });
});

test('further results: other names, all the words, feeds, countries, and a spelling when there is nothing', async () => {
  const entry = { name: 'Slate Heron', otherNames: ['Marsh Wader'], source: 'Example Directory' };
  const { admin, further, withToken } = await withArticles(
    {
      direct: { context: 'Slate Heron, or Marsh Wader, is back.' },
      alias: { context: 'Marsh Wader targets turbines.' },
      apart: { context: 'A heron on a slate roof in Niger.' },
    },
    ({ app }) => replaceSet(app.platform, { name: 'threat-actors', rows: [{ key: 'a', entry }] }),
  );
  await admin.post('/api/collections/cyber_news', { id: 'story', title: 'Slate Heron returns' });

  expect(await further('slate heron')).toMatchObject({
    otherNames: { items: [{ id: 'alias', passage: { match: 'Marsh Wader' } }] },
    allWords: { items: [{ id: 'apart' }] },
    feeds: [{ collection: 'cyber_news', items: [{ id: 'story' }] }],
    suggestion: null,
  });
  expect((await further('sudan')).countries.map(({ code }) => code)).toEqual(['SD', 'SS']);
  const suggestions = {
    'targets turbnies': 'targets turbines',
    nigeira: 'nigeria',
    retruns: 'returns',
    qqqqqq: null,
    turbines: null,
  };
  for (const [typed, meant] of Object.entries(suggestions))
    expect((await further(typed)).suggestion).toBe(meant);
  expect((await (await withToken()).get('/api/search/further?q=turbnies')).body.suggestion).toBeNull();
});

test('the index finds exactly what a plain scan finds, and each hit has its passage', async () => {
  const piece = fc.constantFrom(
    ...'a B é É e\u0301 ß ss İ ı ς Σ 港 口 😀 ﬁ fi % _ \\ " \' * . [.] hxxp:// http:// ( -'.split(' '),
    ' ',
    '\n',
    ' OR ',
  );
  const text = (maxLength) => fc.array(piece, { minLength: 1, maxLength }).map((pieces) => pieces.join(''));
  const article = fc.record({
    title: text(6),
    context: text(40),
    extra: fc.record({ nested: fc.array(text(8), { maxLength: 2 }) }),
  });
  const articles = Object.fromEntries(
    fc.sample(article, { seed: 7, numRuns: 120 }).map((fields, index) => [`a${index}`, fields]),
  );
  const { search } = await withArticles(articles);

  const spellings = (value) => [fold(value), fold(refang(value))];
  let hits = 0;
  await fc.assert(
    fc.asyncProperty(text(3), async (q) => {
      const needles = [fold(q.trim()), fold(refang(q).trim())].filter(Boolean);
      const holds = (value) =>
        spellings(value).some((spelling) => needles.some((needle) => spelling.includes(needle)));
      const scanned = Object.keys(articles).filter((id) =>
        [articles[id].title, articles[id].context, ...articles[id].extra.nested].some(holds),
      );

      const found = await search(q, '&limit=1000');
      expect(ids(found).sort()).toEqual(scanned.sort());
      expect(found.items.filter(({ passage }) => !holds(passage.match))).toEqual([]);
      hits += found.total;
    }),
    { seed: 7, numRuns: 250 },
  );
  expect(hits).toBeGreaterThan(1000);
});
