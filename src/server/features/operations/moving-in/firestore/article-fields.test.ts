import { expect, test } from 'vitest';
import { startPortal } from '#server/testing/portal.ts';
import { readArticleFields } from './article-fields.ts';

const ONE = 'https://vendor.example/a,b';
const TWO = 'https://news.example/(2)';

test.each([
  [{ tlp: 'RED ' }, 'RED'],
  [{ tlp: ' tlp - red\u00a0' }, 'RED'],
  [{ tlp: 'Amber + Strict' }, 'AMBER+STRICT'],
  [{ tlp: 'TLP_AMBER_STRICT' }, 'AMBER+STRICT'],
  [{ tlp: 'amberStrict' }, 'AMBER+STRICT'],
  [{ tlp: 'ＴＬＰ：ＧＲＥＥＮ' }, 'GREEN'],
  [{ tlp: 'TLP:WHITE' }, 'CLEAR'],
  [{ tlp: ['green', 'red'] }, 'RED'],
  [{ tlp: { label: 'TLP:RED', value: 'red' } }, 'RED'],
  [{ TLP: 'Red', tlp: 'GREEN' }, 'RED'],
  [{ tlpLevel: 'red' }, 'RED'],
  [{ classification: 'TLP:RED' }, 'RED'],
  [{ classification: 'Green energy' }, undefined],
  [{ tlp: ' ' }, undefined],
])('%j is marked %s', (given, tlp) => {
  const { fields, problems } = readArticleFields(given);
  expect(fields.tlp).toBe(tlp);
  expect(problems).toEqual([]);
});

test.each(['Confidential', 'not green', 'AMBR', 3, true, '🔴'])(
  'the marking %j is reported, and RED',
  (tlp) => {
    expect(readArticleFields({ tlp })).toEqual({
      fields: { tlp: 'RED' },
      original: { tlp },
      problems: [expect.stringContaining('is not a TLP marking')],
    });
  },
);

test.each([
  [
    ['France', 'de', 'UK', 'FR'],
    ['FR', 'DE', 'GB'],
  ],
  ['France, Ivory Coast; Türkiye', ['FR', 'CI', 'TR']],
  [[{ code: 'no', name: 'Norway' }], ['NO']],
])('the countries %j are read', (countries, codes) => {
  expect(readArticleFields({ countries }).fields.countries).toEqual(codes);
});

test.each([
  [
    [ONE, ` ${TWO}`],
    [
      { title: '', url: ONE },
      { title: '', url: TWO },
    ],
  ],
  [
    `${ONE}, ${TWO}`,
    [
      { title: '', url: ONE },
      { title: '', url: TWO },
    ],
  ],
  [
    `- Bulletin: ${ONE}\r\nA phone call\r\n`,
    [
      { title: 'Bulletin', url: ONE },
      { title: 'A phone call', url: '' },
    ],
  ],
  [`Bulletin (${ONE}).`, [{ title: 'Bulletin', url: ONE }]],
  [[`[Story](${TWO})`], [{ title: 'Story', url: TWO }]],
  [
    [{ name: 'Bulletin', link: ONE }, { url: TWO }],
    [
      { title: 'Bulletin', url: ONE },
      { title: '', url: TWO },
    ],
  ],
])('the references %j are read', (references, read) => {
  expect(readArticleFields({ references }).fields.references).toEqual(read);
});

test('tags in one text are parted, and spelt as the filter spells them', () => {
  const { fields } = readArticleFields({ tags: 'law sector, Financial Sector ; Ports' });
  expect(fields.tags).toEqual(['Law Sector', 'Financial Sector', 'Ports']);
});

test('an import keeps what it can read of an article, and reports and keeps the rest', async () => {
  const { admin } = await startPortal();
  const unread = { tlp: 'Secret', countries: ['France', 'Atlantis'], attachments: ['gs://old/a.pdf'] };
  const file = { geoArticles: { g: { ...unread, references: [ONE], eventDate: '2031-05-04T09:00:00Z' } } };
  const { body } = await admin.post('/api/import/firestore', file);

  expect(body).toMatchObject({ added: 1, leftOut: 0 });
  expect(body.problems.map(({ message }) => message)).toEqual([
    expect.stringContaining('geoArticles/g: tlp: “Secret” is not a TLP marking, so the article is TLP:RED'),
    expect.stringContaining('countries: no country is called “Atlantis”'),
    expect.stringContaining('attachments: ["gs://old/a.pdf"] could not be read'),
  ]);
  expect((await admin.get('/api/collections/geoArticles/g')).body).toMatchObject({
    tlp: 'RED',
    countries: ['FR'],
    references: [{ title: '', url: ONE }],
    eventDate: '2031-05-04',
    original: unread,
  });
});
