import { expect, test } from 'vitest';
import { startPortal } from '#server/testing/portal.ts';
import { rescanArticles } from '../knowledge/index.ts';

const ADVISORIES = '/api/collections/advisoryArticles';
const ACTORS = '/api/collections/threatActorArticles';

async function withGreenToken() {
  const portal = await startPortal();
  const green = await portal.withToken({ access: 'write' });
  const push = (item) => green.post(`${ADVISORIES}/batch`, { items: [item] });
  return { ...portal, green, push };
}

test('a file that was taken out of an article is out of reach, and cannot be listed again', async () => {
  const { admin, green, push } = await withGreenToken();
  const file = (await admin.post('/api/attachments?name=sources.txt', 'Informants')).body;
  await admin.post(ADVISORIES, { id: 'a', tlp: 'RED', attachments: [file] });
  await admin.patch(`${ADVISORIES}/a`, { tlp: 'GREEN', attachments: [] });

  expect((await green.patch(`${ADVISORIES}/a`, { attachments: [file] })).status).toBe(403);
  expect((await push({ id: 'a', attachments: [file] })).status).toBe(403);
  const other = (await green.post(ADVISORIES, { tlp: 'GREEN', attachments: [file] })).body;
  expect((await green.get(`/api/attachments/${other.attachments[0].id}`)).status).toBe(404);
  expect((await green.get(`/api/attachments/${file.id}`)).status).toBe(404);

  await admin.patch(`${ADVISORIES}/a`, { attachments: [file] });
  expect((await green.get(`/api/attachments/${file.id}`)).body).toBe('Informants');
});

test.each(['RED', undefined])('a batch answers a right and a wrong guess alike (marking %s)', async (tlp) => {
  const { admin, push } = await withGreenToken();
  await admin.post(ADVISORIES, { id: 'a', title: 'Merger', tlp });
  const [right, wrong] = [
    await push({ id: 'a', title: 'Merger', tlp }),
    await push({ id: 'a', title: 'Sale', tlp }),
  ];
  expect(right.status).toBe(403);
  expect(right.body).toEqual(wrong.body);
});

test('an item without an id is answered alike, whether its like is stored or not', async () => {
  const { admin, push } = await withGreenToken();
  await admin.post(`${ADVISORIES}/batch`, { items: [{ title: 'Merger', tlp: 'RED' }] });
  expect((await push({ title: 'Merger', tlp: 'RED' })).body).toEqual({ added: 1, updated: 0 });
  expect((await push({ title: 'Sale', tlp: 'RED' })).body).toEqual({ added: 1, updated: 0 });
  expect((await admin.get(ADVISORIES)).body.total).toBe(2);
});

test('a scraper may send its unmarked articles again', async () => {
  const { push } = await withGreenToken();
  await push({ id: 'a', title: 'Scraped' });
  expect((await push({ id: 'a', title: 'Scraped' })).body).toEqual({ added: 0, updated: 0 });
});

test('stricter versions are not counted, compared with or merged against', async () => {
  const { admin, green } = await withGreenToken();
  await admin.post(ADVISORIES, { id: 'a', title: 'Merger', risk: 'High', tlp: 'RED' });
  await admin.patch(`${ADVISORIES}/a`, { title: 'Notice', tlp: 'GREEN' });

  const { items, total } = (await green.get(`${ADVISORIES}/a/revisions`)).body;
  expect(total).toBe(1);
  expect(items[0].changed).toContain('risk');
  const guess = async (title) => (await green.patch(`${ADVISORIES}/a`, { version: 1, title })).body;
  expect(await guess('Merger')).toEqual(await guess('Sale'));
});

test('a name that only a RED draft gives changes nothing that a token reads', async () => {
  const { admin, green, db } = await withGreenToken();
  const article = { tlp: 'GREEN', draft: false };
  await admin.post(ADVISORIES, { ...article, id: 'a', title: 'Ports', context: 'We saw Zorvex there.' });
  await admin.post(ADVISORIES, { ...article, id: 'b', title: 'Quays', context: 'Zorvex again.' });
  await admin.post(ADVISORIES, { ...article, id: 'c', title: 'Docks', context: 'Antizorvexian tools.' });
  async function seenBy(client) {
    const tool = { name: 'search', arguments: { text: 'Zorvex' } };
    const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: tool };
    const accept = 'application/json, text/event-stream';
    return {
      mentions: (await client.get(`${ADVISORIES}/a/mentions`)).body,
      stix: (await client.get(`${ADVISORIES}/a/export?format=stix`)).body.objects,
      search: (await client.get('/api/search?q=zorvex')).body,
      further: (await client.get('/api/search/further?q=zorvix')).body,
      answer: (await client.post('/api/ask', { question: 'Who is Zorvex?' })).body,
      tool: (await client.send('POST', '/mcp', call, { accept })).body.result,
    };
  }

  const before = await seenBy(green);
  expect(before.tool.isError).toBeFalsy();
  await admin.post(ACTORS, { title: 'Zorvex', tlp: 'RED' });
  await rescanArticles(db);
  expect((await admin.get(`${ADVISORIES}/a/mentions`)).body.items).toMatchObject([{ value: 'Zorvex' }]);
  expect(await seenBy(green)).toEqual(before);
});
