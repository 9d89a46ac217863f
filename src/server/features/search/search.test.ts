import { expect, test } from 'vitest';
import { startPortal } from '#server/testing/portal.ts';

test('search is a case-insensitive "contains" over the values of all three kinds', async () => {
  const { admin } = await startPortal();
  const add = (name, document) => admin.post(`/api/collections/${name}`, document);
  await add('advisoryArticles', {
    id: 'a',
    title: 'Zürich gateway',
    context: 'mail.bad.example.com, 100% "sure"',
  });
  await add('threatActorArticles', {
    id: 't',
    malware: 'C:\\Temp\\stage_loader.dll ΟΔΟΣΤΡΩΜΑ',
    tags: ['Law Sector'],
  });
  await add('geoArticles', {
    id: 'g',
    executiveSummary: 'Summary',
    body: { legal: 'A GATEWAY treaty 港口' },
  });
  async function found(q, rest = '') {
    const { body } = await admin.get(`/api/search?q=${encodeURIComponent(q)}${rest}`);
    return body.items
      .map(({ id }) => id)
      .sort()
      .join('');
  }

  const expected = {
    ATEWA: 'ag',
    ZÜRICH: 'a',
    zurich: 'a',
    'bad.example.com': 'a',
    loader: 't',
    'law sector': 't',
    ΟΔΟΣ: 't',
    港口: 'g',
    '%': 'a',
    _: 't',
    '\\': 't',
    '\\temp\\': 't',
    '"sure"': 'a',
    '1%0': '',
    'a OR b': '',
    '\0': '',
    ' ': '',
    executiveSummary: '',
    legal: '',
    'gateway mail': '',
  };
  for (const [q, ids] of Object.entries(expected)) expect([q, await found(q)]).toEqual([q, ids]);
  expect(await found('gateway', '&source=geoArticles')).toBe('g');
  expect((await admin.get('/api/search?q=treaty')).body).toMatchObject({
    items: [{ id: 'g', source: 'geoArticles', draft: true, description: 'Summary' }],
    total: 1,
  });

  await admin.patch('/api/collections/advisoryArticles/a', { title: 'Basel router' });
  expect([await found('zurich'), await found('basel')]).toEqual(['', 'a']);
});
