import { expect, test } from 'vitest';
import { DAY } from '#server/platform/time.ts';
import { startPortal } from '#server/testing/portal.ts';
import { removeUnclaimedAttachments } from './attachments.ts';

const GEO = '/api/collections/geoArticles';
const GIF = Buffer.from('GIF89a\x01\x00\x01\x00\x00\x00\x00;', 'latin1');
const upload = (client, name, content) =>
  client.send('POST', `/api/attachments?name=${encodeURIComponent(name)}`, content, {
    'content-type': 'image/png',
  });

test('the content decides: a raster image shows, and anything else only downloads', async () => {
  const { admin } = await startPortal();
  async function served(name, content) {
    const { headers, body } = await admin.get(
      `/api/attachments/${(await upload(admin, name, content)).body.id}`,
    );
    expect(body).toBe(String(content));
    return [headers.get('content-type'), headers.get('content-disposition')];
  }
  expect(await served('notes.txt', GIF)).toEqual(['image/gif', null]);
  expect(await served('../é"\r\n.png', '<svg xmlns="http://www.w3.org/2000/svg"><script/></svg>')).toEqual([
    'application/octet-stream',
    `attachment; filename="..__.png"; filename*=UTF-8''.._%C3%A9%22.png`,
  ]);
  expect((await upload(admin, 'empty', '')).status).toBe(400);
  expect((await upload(admin, 'largest', Buffer.alloc(20 * 2 ** 20))).status).toBe(201);
});

test("a file is its uploader's until it is saved with an article, and goes with that article", async () => {
  const { admin, user, db } = await startPortal();
  const colleague = await user();
  const file = (await upload(admin, 'shot.gif', GIF)).body;
  const status = async () => (await colleague.get(`/api/attachments/${file.id}`)).status;

  expect(await status()).toBe(404);
  await admin.post(GEO, { id: 'a', attachments: [file] });
  await admin.patch(`${GEO}/a`, { attachments: [] });
  expect(await status()).toBe(200);
  await admin.delete(`${GEO}/a`);
  expect(await status()).toBe(404);
  await admin.delete('/api/trash/geoArticles/a');
  expect(await db.selectFrom('attachments').select('id').execute()).toEqual([]);
});

test('a file that was never saved is removed after a week, unless an unsaved text needs it', async () => {
  const { admin, db, wait } = await startPortal();
  const needed = (await upload(admin, 'needed', GIF)).body;
  await upload(admin, 'abandoned', GIF);
  const form = { collection: 'geoArticles', subSection: '', articleId: null, version: null };
  await admin.send('PUT', '/api/unsaved/form-0001', { ...form, changes: { attachments: [needed] } });

  await wait(8 * DAY);
  await removeUnclaimedAttachments(db, AbortSignal.abort());
  expect(await db.selectFrom('attachments').select('name').execute()).toHaveLength(2);
  await removeUnclaimedAttachments(db);
  expect(await db.selectFrom('attachments').select('name').execute()).toEqual([{ name: 'needed' }]);
});

test("two people's additions and removals of files all hold", async () => {
  const { admin } = await startPortal();
  const picture = async () => (await upload(admin, 'image.png', GIF)).body;
  const [kept, removed, mine, theirs] = [await picture(), await picture(), await picture(), await picture()];
  await admin.post(GEO, { id: 'a', attachments: [kept, removed] });
  await admin.patch(`${GEO}/a`, { version: 1, attachments: [kept, theirs] });
  const { body } = await admin.patch(`${GEO}/a`, { version: 1, attachments: [kept, removed, mine] });
  expect(body.attachments).toEqual([kept, theirs, mine]);
});

test('a second article that lists a file gets a copy, which outlasts the first', async () => {
  const { admin } = await startPortal();
  const file = (await upload(admin, 'shot.gif', GIF)).body;
  const article = { conclusion: `![Shot](attachment:${file.id})`, attachments: [file] };
  await admin.post(GEO, { ...article, id: 'first' });
  const second = (await admin.post(GEO, article)).body;
  await admin.delete(`${GEO}/first`);
  await admin.delete('/api/trash/geoArticles/first');

  const [copy] = second.attachments;
  expect(second.conclusion).toBe(`![Shot](attachment:${copy.id})`);
  expect((await admin.get(`/api/attachments/${copy.id}`)).body).toBe(String(GIF));
});
