import { expect, test } from 'vitest';
import { HOUR } from '#server/platform/time.ts';
import { startPortal } from '#server/testing/portal.ts';

const ADVISORIES = '/api/collections/advisoryArticles';
const GIF = Buffer.from('GIF89a\x01\x00\x01\x00\x00\x00\x00;', 'latin1');

function stored(db) {
  return db
    .selectFrom('audit')
    .select(['action', 'target', 'articleSeq'])
    .where('area', 'in', ['article', 'export', 'import'])
    .orderBy('seq')
    .execute();
}

test("each step of an article's life is a sentence that says what changed", async () => {
  const { admin, db } = await startPortal();
  await admin.post(ADVISORIES, { id: 'a', title: 'Gateway' });
  await admin.patch(`${ADVISORIES}/a`, { context: 'Patch', tags: ['Law Sector'], draft: false, tlp: 'RED' });
  await admin.post(`${ADVISORIES}/a/revisions/1/restore`);
  await admin.get(`${ADVISORIES}/a/export?format=stix`);
  await admin.delete(`${ADVISORIES}/a`);
  await admin.post(`${ADVISORIES}/a/undelete`);
  await admin.delete(`${ADVISORIES}/a`);
  await admin.delete('/api/trash/advisoryArticles/a');

  const last = 'Status: published; Marking: TLP:RED; version 3 of advisoryArticles/a';
  const entries = (await stored(db)).filter(({ articleSeq }) => articleSeq === 1);
  expect(entries.map(({ action, target }) => `${action}: ${target}`)).toEqual([
    'Created an advisory: Status: draft; Marking: TLP:AMBER; version 1 of advisoryArticles/a',
    'Changed an advisory: Changed: Tags, Context; Status: draft → published; Marking: TLP:AMBER → TLP:RED; version 2 of advisoryArticles/a',
    `Changed an advisory: Restored version 1; Changed: Tags, Context; ${last}`,
    `Exported an advisory: Format: STIX 2.1; ${last}`,
    `Deleted an advisory: ${last}`,
    `Undeleted an advisory: ${last}`,
    `Deleted an advisory: ${last}`,
    `Purged an advisory: ${last}`,
  ]);
});

test('no entry stores a title, a text, or the name of a file or of an unknown field', async () => {
  const { admin, db } = await startPortal();
  const file = (await admin.post('/api/attachments?name=secret.txt', 'secret')).body;
  await admin.post(ADVISORIES, { id: 'a', title: 'secret', attachments: [file] });
  await admin.patch(`${ADVISORIES}/a`, { context: 'secret', tags: ['secret'], secret: 1 });
  await admin.get(`/api/attachments/${file.id}`);
  await admin.get(`${ADVISORIES}/a/export?format=md`);
  expect(JSON.stringify(await stored(db))).not.toContain('secret');
});

test('every download is recorded, and a picture in a page once an hour', async () => {
  const { admin, db, wait } = await startPortal();
  const file = (await admin.post('/api/attachments?name=shot.gif', GIF)).body;
  await admin.post(ADVISORIES, { attachments: [file] });
  const path = `/api/attachments/${file.id}`;
  const showInPage = () => admin.send('GET', path, undefined, { accept: 'image/avif,image/*' });

  await admin.get(path);
  await admin.get(path);
  await showInPage();
  await showInPage();
  await wait(2 * HOUR);
  await showInPage();

  const target = `Type: image/gif; Size: 14 bytes; file ${file.id}`;
  expect((await stored(db)).filter((entry) => entry.target === target)).toMatchObject([
    { action: 'Uploaded an attachment', articleSeq: null },
    { action: 'Downloaded an attachment', articleSeq: 1 },
    { action: 'Downloaded an attachment', articleSeq: 1 },
    { action: 'Viewed an attached picture', articleSeq: 1 },
    { action: 'Viewed an attached picture', articleSeq: 1 },
  ]);
  expect((await admin.get('/api/audit?limit=1')).body.items[0].target).toContain('shot.gif');
});

test('a Firestore import gives its counts, unless it stored nothing', async () => {
  const { admin, db } = await startPortal();
  const file = { advisoryArticles: { a: { title: 'A' }, b: 5 }, cyber_news: { c: { title: 'C' } } };
  await admin.post('/api/import/firestore?dryRun=1', file);
  await admin.post('/api/import/firestore', file);
  await admin.post('/api/import/firestore', file);
  const entries = (await stored(db)).filter(({ action }) => action === 'Imported a Firestore export');
  expect(entries.map(({ target }) => target)).toEqual([
    'Added: 2 (1 advisoryArticles, 1 cyber_news); Unchanged: 0; Left out: 1',
  ]);
});
