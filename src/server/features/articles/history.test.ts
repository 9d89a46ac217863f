import { expect, test } from 'vitest';
import { DAY } from '#server/platform/time.ts';
import { startPortal } from '#server/testing/portal.ts';
import { purgeDeletedArticles } from './trash.ts';

const GEO = '/api/collections/geoArticles';

test('every save is a revision, and a restore brings back the text but not the status or marking', async () => {
  const { admin, user } = await startPortal();
  await admin.post(GEO, { id: 'a', title: 'First', draft: false, tlp: 'CLEAR' });
  await (await user()).patch(`${GEO}/a`, {
    body: { legal: 'Added' },
    draft: true,
    tlp: 'RED',
    countries: [],
  });

  const restored = (await admin.post(`${GEO}/a/revisions/1/restore`)).body;
  expect([restored.version, restored.body, restored.draft, restored.tlp]).toEqual([
    3,
    undefined,
    true,
    'RED',
  ]);
  const { items, total } = (await admin.get(`${GEO}/a/revisions?limit=2`)).body;
  expect(total).toBe(3);
  expect(items.map(({ author, changed }) => [author, changed.sort()])).toEqual([
    ['admin@example.com', ['body.legal']],
    ['user@example.com', ['body.legal', 'draft', 'tlp']],
  ]);
  expect(items[1].document.body.legal).toBe('Added');
  expect((await admin.post(`${GEO}/a/revisions/9/restore`)).status).toBe(404);
});

test("a repeated request creates one article, and another user's key is their own", async () => {
  const { admin, user } = await startPortal();
  const create = (client) => client.send('POST', GEO, { title: 'Once' }, { 'idempotency-key': 'form-1' });
  const answers = await Promise.all([create(admin), create(admin), create(admin)]);
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 201]);
  expect(new Set(answers.map(({ body }) => body.id)).size).toBe(1);
  expect((await create(await user())).status).toBe(201);
});

test('unsaved text is private to its user, and a purge leaves only the lines that they typed', async () => {
  const { admin, user, db, wait } = await startPortal();
  const colleague = await user();
  const [typed, ...references] = [
    { title: 'Typed', url: '' },
    { title: 'Stored', url: '' },
  ];
  await admin.patch('/api/settings', { trashDays: 7 });
  await admin.post(GEO, { id: 'a', title: 'Quay', tlp: 'RED', body: { legal: 'Stored line' }, references });
  const text = {
    collection: 'geoArticles',
    subSection: 'other',
    articleId: 'a',
    version: 1,
    changes: { body: { legal: 'Stored line\n\nTyped line' }, references: [...references, typed] },
  };
  await admin.send('PUT', '/api/unsaved/form-0001', text);
  await colleague.delete('/api/unsaved/form-0001');
  expect((await colleague.get('/api/unsaved')).body.items).toEqual([]);

  await admin.delete(`${GEO}/a`);
  await wait(6 * DAY);
  await purgeDeletedArticles(db);
  expect((await admin.get('/api/trash')).body.items).toMatchObject([{ id: 'a', title: 'Quay' }]);
  expect((await admin.get('/api/unsaved')).body.items).toMatchObject([{ ...text, articleIs: 'deleted' }]);

  await wait(2 * DAY);
  await purgeDeletedArticles(db);
  expect((await admin.get('/api/trash')).body.total).toBe(0);
  const [left] = (await admin.get('/api/unsaved')).body.items;
  expect(left).toMatchObject({ articleIs: 'purged', tlp: 'RED' });
  expect(left.changes).toEqual({ body: { legal: 'Typed line' }, references: [typed] });
});

test('the trash counts what was deleted before a time', async () => {
  const { admin, wait } = await startPortal();
  await admin.patch('/api/settings', { trashDays: 30 });
  await admin.post(`${GEO}/batch`, { items: [{ id: 'old' }, { id: 'recent' }] });
  await admin.delete(`${GEO}/old`);
  await wait(5 * DAY);
  await admin.delete(`${GEO}/recent`);

  const deletedBefore = new Date(Date.now() - DAY).toISOString();
  const { body } = await admin.get(`/api/trash?deletedBefore=${deletedBefore}`);
  expect(body).toMatchObject({ total: 1, items: [{ id: 'old' }] });
  expect((await admin.get('/api/trash?deletedBefore=yesterday')).status).toBe(400);
});
