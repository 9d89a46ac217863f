import { expect, test } from 'vitest';
import { startPortal } from '#server/testing/portal.ts';

const ADVISORIES = '/api/collections/advisoryArticles';
const LONG = 'Quay '.repeat(60_000);

async function storedLength(db) {
  const revisions = await db.selectFrom('article_revisions').select('data').execute();
  const texts = await db.selectFrom('revision_texts').select('json as data').execute();
  return [...revisions, ...texts].reduce((sum, { data }) => sum + data.length, 0);
}

test('unchanged text is stored once, each revision reads whole, and a purge removes it all', async () => {
  const { admin, db } = await startPortal();
  const references = Array.from({ length: 200 }, (_, n) => ({ title: `Source ${n}`, url: '' }));
  const saved = [
    (await admin.post(ADVISORIES, { id: 'a', context: LONG, references, extra: { note: LONG } })).body,
  ];
  const afterFirst = await storedLength(db);
  for (const changes of [{ draft: false }, { title: 'Renamed' }, { context: '' }, { context: LONG }]) {
    saved.unshift((await admin.patch(`${ADVISORIES}/a`, changes)).body);
  }
  expect((await storedLength(db)) - afterFirst).toBeLessThan(3000);

  const { headers, body } = await admin.get(`${ADVISORIES}/a/revisions`);
  expect(headers.get('transfer-encoding')).toBe('chunked');
  expect(JSON.stringify(body.items.map(({ document }) => document))).toBe(JSON.stringify(saved));
  expect(body.items.slice(0, 4).map(({ changed }) => changed)).toEqual([
    ['context'],
    ['context'],
    ['title'],
    ['draft'],
  ]);
  expect((await admin.get(`${ADVISORIES}/a/revisions?limit=0`)).body).toEqual({ items: [], total: 5 });

  await admin.delete(`${ADVISORIES}/a`);
  await admin.delete('/api/trash/advisoryArticles/a');
  expect(await storedLength(db)).toBe(0);
});

test('a title that equals the digest of a stored text stays a title', async () => {
  const { admin, db } = await startPortal();
  await admin.post(ADVISORIES, { id: 'a', context: 'Quay '.repeat(100) });
  const { digest } = await db.selectFrom('revision_texts').select('digest').executeTakeFirstOrThrow();
  const { body } = await admin.patch(`${ADVISORIES}/a`, { title: digest, tags: [digest] });
  expect((await admin.get(`${ADVISORIES}/a/revisions`)).body.items[0].document).toEqual(body);
});

test('a revision that holds its whole text, as 0.1.0 wrote it, is compared and restored', async () => {
  const { admin, db } = await startPortal();
  const first = (await admin.post(ADVISORIES, { id: 'a', title: 'First', context: LONG })).body;
  await db
    .updateTable('article_revisions')
    .set({ data: JSON.stringify(first) })
    .execute();
  await db.deleteFrom('revision_texts').execute();
  await admin.patch(`${ADVISORIES}/a`, { title: 'Second', version: 1 });

  expect((await admin.get(`${ADVISORIES}/a/revisions`)).body.items).toMatchObject([
    { changed: ['title'] },
    { document: first },
  ]);
  expect((await admin.post(`${ADVISORIES}/a/revisions/1/restore`)).body).toMatchObject({
    title: 'First',
    context: LONG,
  });
});

test('a page of large and small documents is streamed whole and in order, from the trash too', async () => {
  const { admin } = await startPortal();
  const items = [LONG, 'Short', LONG, LONG, 'é', LONG].map((title, n) => ({
    id: `${n}`,
    title,
    createdAt: `2024-01-0${9 - n}`,
  }));
  await admin.post(`${ADVISORIES}/batch`, { items });
  const titled = items.map(({ id, title }) => ({ id, title }));

  const list = await admin.get(ADVISORIES);
  expect(list.headers.get('transfer-encoding')).toBe('chunked');
  expect(list.body).toMatchObject({ items: titled, total: 6 });
  const short = await admin.get(`${ADVISORIES}?limit=1&offset=1`);
  expect(short.headers.has('content-length')).toBe(true);
  expect(short.body).toMatchObject({ items: [titled[1]], total: 6 });

  for (const id of ['1', '0']) await admin.delete(`${ADVISORIES}/${id}`);
  expect((await admin.get('/api/trash')).body).toMatchObject({ items: titled.slice(0, 2), total: 2 });
});

test('a batch that is written in several portions is still all or none', async () => {
  const { admin } = await startPortal();
  const items = Array.from({ length: 60 }, (_, n) => ({ id: `${n}`, title: 'First' }));
  const tooLarge = { id: 'large', context: 'x'.repeat(2 ** 20) };
  expect((await admin.post(`${ADVISORIES}/batch`, { items: [...items, tooLarge] })).status).toBe(413);
  expect((await admin.get(ADVISORIES)).body.total).toBe(0);

  const again = [
    { id: '0', risk: 'High' },
    { id: '59', risk: 'Low' },
  ];
  expect((await admin.post(`${ADVISORIES}/batch`, { items: [...items, ...again] })).body).toEqual({
    added: 60,
    updated: 2,
  });
  expect((await admin.get(`${ADVISORIES}/59`)).body).toMatchObject({
    title: 'First',
    risk: 'Low',
    version: 2,
  });
});
