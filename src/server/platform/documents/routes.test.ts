import { expect, test } from 'vitest';
import { startPortal } from '#server/testing/portal.ts';

const GEO = '/api/collections/geoArticles';
const EVENTS = '/api/collections/scraped_events';

test('bad input gets a 4xx that names the cause, and stores nothing', async () => {
  const { admin } = await startPortal();
  const cases = [
    [GEO, { title: 5 }, 400, 'title'],
    [GEO, { draft: 'no' }, 400, 'draft'],
    [GEO, { tags: 'Law Sector' }, 400, 'tags'],
    [GEO, { body: { legal: [] } }, 400, 'body.legal'],
    [GEO, { id: '..' }, 400, 'id'],
    [GEO, [], 400, 'expected object'],
    [GEO, undefined, 400, 'expected object'],
    [GEO, '{"title": ', 400, 'not valid JSON'],
    [GEO, Buffer.from('{"title":"é"}', 'latin1'), 400, 'UTF-8'],
    [GEO, '{"__proto__":{"draft":false}}', 400, '__proto__'],
    [GEO, `{"a":${'['.repeat(50_000)}${']'.repeat(50_000)}}`, 400, 'nested'],
    [GEO, { title: 'x'.repeat(2 ** 20) }, 413, '1 MiB'],
    [`${GEO}/batch`, { items: [{ id: 'a' }, { id: 'b', title: 'x'.repeat(2 ** 20) }] }, 413, 'Document b'],
    [`${GEO}/batch`, { items: [{ id: 'a' }, { id: 'b', createdAt: 'soon' }] }, 400, 'items.1.createdAt'],
    [`${GEO}/batch`, { items: Array(1001).fill({}) }, 400, '1000'],
    [EVENTS, { latitude: 91 }, 400, 'latitude'],
    [EVENTS, { longitude: '12.5' }, 400, 'longitude'],
    ['/api/collections/constructor', {}, 404, 'no collection "constructor"'],
    ['/api/collections/notes/batch', { items: [] }, 404, 'no collection "notes"'],
  ];
  for (const [path, body, status, cause] of cases) {
    expect(await admin.post(path, body)).toMatchObject({
      status,
      body: { error: { code: expect.any(String), message: expect.stringContaining(cause) } },
    });
  }
  expect((await admin.send('POST', GEO, '{}', { 'content-type': 'text/plain' })).status).toBe(415);
  for (const path of [GEO, EVENTS]) expect((await admin.get(path)).body).toEqual({ items: [], total: 0 });

  for (const query of ['limit=1001', 'offset=-1', 'draft=maybe', 'subsection=other', 'limit=1&limit=2']) {
    const { status, body } = await admin.get(`${GEO}?${query}`);
    expect([status, body.error.message]).toEqual([400, expect.stringContaining(query.split('=')[0])]);
  }
});

test('a document cannot grow past 1 MiB in steps', async () => {
  const { admin } = await startPortal();
  const { id } = (await admin.post(GEO, { conclusion: 'x'.repeat(600_000) })).body;
  expect((await admin.patch(`${GEO}/${id}`, { appendices: 'x'.repeat(600_000) })).status).toBe(413);
  expect((await admin.get(`${GEO}/${id}`)).body.version).toBe(1);
});

test.each([GEO, EVENTS])('%s keeps any text and any unknown field as it was sent', async (path) => {
  const { admin } = await startPortal();
  const title = `'; drop table articles; -- <b>\u0000 \\u0000 مرحبا 😀 %_`;
  const document = { id: 'a/b c?', title, source: 'long '.repeat(2000), extra: { list: [1, null] } };
  expect((await admin.post(path, document)).status).toBe(201);
  await admin.post(path, { title: 'plain', description: 'half a pair \ud83d' });

  expect((await admin.get(`${path}/${encodeURIComponent(document.id)}`)).body).toMatchObject(document);
  expect((await admin.get(`${path}?title=plain`)).body.total).toBe(1);
  expect((await admin.get(`${path}/%00`)).status).toBe(404);
  expect((await admin.post(path, document)).status).toBe(409);
});

test.each([GEO, EVENTS])(
  'a batch upserts into %s by id, and sending it again changes nothing',
  async (path) => {
    const { admin } = await startPortal();
    const send = async (items) => (await admin.post(`${path}/batch`, { items })).body;
    const items = [{ id: 'a', title: 'First', mine: 1 }, { title: 'No id' }];

    expect(await send(items)).toEqual({ added: 2, updated: 0 });
    expect(await send(items)).toEqual({ added: 0, updated: 0 });
    expect(await send([{ id: 'a', title: 'Second' }])).toEqual({ added: 0, updated: 1 });
    expect((await admin.get(`${path}/a`)).body).toMatchObject({ title: 'Second', mine: 1 });

    expect((await admin.delete(`${path}/a`)).status).toBe(204);
    expect((await admin.delete(`${path}/a`)).status).toBe(404);
    expect((await admin.patch(`${path}/a`, {})).status).toBe(404);
    expect(await send(items)).toEqual({ added: 1, updated: 0 });
  },
);
