import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { startPortal } from '#server/testing/portal.ts';
import { ON_POSTGRES } from '#server/testing/storage.ts';
import { fold } from '#shared/text.ts';
import { engineOf } from './engine-of.ts';

const NEWS = '/api/collections/cyber_news';
const SIGNS = '!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~';
const TITLES = [
  'AI said so',
  'Virus in the US',
  '5G and C2',
  '港口罢工',
  'Ελλάς 🙂𐌰',
  SIGNS,
  'a\u0007b',
  'z',
];

async function portalWithTitles() {
  const portal = await startPortal();
  await portal.admin.post(`${NEWS}/batch`, { items: TITLES.map((title, at) => ({ id: `${at}`, title })) });
  return portal;
}

/** Every piece of one or two characters, and each pair the wrong way round, must find what a scan finds. */
async function expectSameAsScan(db) {
  const rows = await db.selectFrom('feed_search').select(['seq', 'text']).orderBy('seq').execute();
  const characters = [...fold(TITLES.join(''))];
  const needles = characters.flatMap((one, at) => [
    one,
    one + (characters[at + 1] ?? ''),
    (characters[at + 1] ?? '') + one,
  ]);
  for (const needle of new Set(needles)) {
    const found =
      await sql`select * from ${engineOf(db).rowsContaining('feed_search', needle)} as found order by 1`.execute(
        db,
      );
    expect(found.rows.flatMap(Object.values), needle).toEqual(
      rows.filter(({ text }) => text.includes(needle)).map(({ seq }) => seq),
    );
  }
}

test('a needle of one or two characters is found anywhere in a word, also after an edit and a deletion', async () => {
  const { admin, db } = await portalWithTitles();
  await expectSameAsScan(db);
  await admin.patch(`${NEWS}/0`, { title: '5G 港口' });
  await admin.delete(`${NEWS}/1`);
  await expectSameAsScan(db);
});

test('a pair is found wherever it stands in a long text', async () => {
  const { admin } = await startPortal();
  const items = [0, 1, 2, 3, 4].map((n) => ({ id: `${n}`, title: `${'x'.repeat(15_996 + n)}𐌰𐌱` }));
  await admin.post(`${NEWS}/batch`, { items });
  expect((await admin.get(`${NEWS}?q=𐌰𐌱`)).body.total).toBe(items.length);
});

test('a short needle is answered from the grams, and no text is read', async () => {
  const { admin, db } = await portalWithTitles();
  await db.updateTable('feed_search').set({ text: '' }).execute();
  expect((await admin.get(`${NEWS}?q=US`)).body.items).toMatchObject([{ title: 'Virus in the US' }]);
});

test('rows from before an upgrade are found at once, and get their grams in the background', async () => {
  const { admin, db, environment } = await portalWithTitles();
  await admin.post('/api/collections/geoArticles', { title: 'AI' });
  const withoutGrams = async () => {
    const rows = ['article_search', 'feed_search'].map((table) =>
      db.selectFrom(table).select('seq').where('grams', 'is', null).execute(),
    );
    return (await Promise.all(rows)).flat().length;
  };
  await db.updateTable('article_search').set({ grams: null }).execute();
  await db.updateTable('feed_search').set({ grams: null }).where('seq', '>', 2).execute();
  await expectSameAsScan(db);
  expect((await admin.get('/api/search?q=ai')).body.total).toBe(1);

  await db.deleteFrom('settings').where('name', 'like', 'pass %').execute();
  await startPortal(environment);
  await expect.poll(withoutGrams, { timeout: 20_000 }).toBe(0);
  await expectSameAsScan(db);
  expect((await admin.get('/api/search?q=ai')).body.total).toBe(1);
});

test.skipIf(ON_POSTGRES)(
  'a text that thousands of items hold is read off the thread, with the same answers',
  async () => {
    const { admin, db } = await portalWithTitles();
    const isSlow = (needle) => engineOf(db).isSlowToRead(db, 'feed_search', needle);
    const { seq: _seq, id: _id, ...item } = await db.selectFrom('feed_items').selectAll().executeTakeFirst();
    const columns = sql.join(Object.keys(item).map((name) => sql.id(name)));
    await sql`with recursive copies (n) as (select 101 union all select n + 1 from copies where n < 8200)
    insert into feed_items (seq, id, ${columns}) select n, n, ${sql.join(Object.values(item))} from copies`.execute(
      db,
    );
    await sql`insert into feed_search select seq, 'ai', 'a i ai' from feed_items where seq > 100`.execute(db);

    expect(await isSlow('ai')).toBe(true);
    expect(await isSlow('us')).toBe(false);
    const page = (await admin.get(`${NEWS}?q=AI&limit=5`)).body;
    expect(page.total).toBe(8101);
    expect((await admin.get('/api/search/further?q=AI&limit=5')).body.feeds).toEqual([
      { collection: 'cyber_news', ...page },
    ]);
  },
);
