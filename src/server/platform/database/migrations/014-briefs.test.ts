import { expect, onTestFinished, test } from 'vitest';
import { createStorage } from '#server/testing/storage.ts';
import { readConfig } from '../../config/config.ts';
import { createLog } from '../../log.ts';
import { applyMigrations } from '../migrate.ts';
import { connect } from '../open.ts';
import { MIGRATIONS } from './migrations.ts';

const at = (day, time = '12:00') => `2025-03-${day}T${time}:00.000Z`;

/** Fills a database in the released shape, upgrades it, and answers when each thing is taken to have been news. */
async function upgraded(fill) {
  const storage = await createStorage();
  onTestFinished(storage.remove);
  const db = await connect(readConfig(storage.environment), createLog('silent'));
  onTestFinished(() => db.destroy());
  await applyMigrations(db, Object.keys(MIGRATIONS).slice(0, 11));
  const insert = (table, row) => db.insertInto(table).values(row).returningAll().executeTakeFirstOrThrow();
  await fill({
    insert,
    item(collection, id, columns) {
      const texts = {
        title: '',
        date: '',
        day: '',
        source: '',
        group: '',
        category: '',
        country: '',
        level: '',
      };
      const rest = { ended: 0, unverified: 0, arrivedAt: at(10), data: '{}' };
      return insert('feed_items', { collection, id, ...texts, ...rest, ...columns });
    },
    source(id, columns) {
      const fixed = { name: id, kind: id, paused: 0, failures: 0, createdAt: at('01'), nextRunAt: at(11) };
      return insert('sources', { id, collection: 'cyber_news', ...fixed, ...columns });
    },
  });
  await applyMigrations(db);
  const rows = await db.selectFrom('arrivals').selectAll().where('kind', '=', 'arrived').execute();
  return Object.fromEntries(rows.map((row) => [row.key, row.at]));
}

test('an item counts from when a mail could first have held it', async () => {
  const { ahead, ...others } = await upgraded(async ({ item }) => {
    await item('ransomlook_news', 'late', { date: at('08') });
    await item('ransomlook_news', 'early', { date: at(11) });
    await item('ransomlook_news', 'ahead', { date: '2062-01-01T00:00:00.000Z' });
    await item('scraped_events', 'severe', { level: 'severe' });
    await item('scraped_events', 'minor', { level: 'minor' });
    await item('scraped_events', 'rumour', { level: 'severe', unverified: 1 });
    await item('travel_advice', 'raised', { data: '{"adviceChange":{"from":1,"to":4}}' });
    await item('travel_advice', 'reworded');
  });
  expect(others).toEqual({ late: at(10), early: at(11), severe: at(10), raised: at(10) });
  expect(Date.parse(ahead)).toBeLessThanOrEqual(Date.now());
});

test("an import, and a first collection's history, are not news", async () => {
  const times = await upgraded(async ({ item, source, insert }) => {
    await source('rss');
    for (const [key, arrivedAt] of Object.entries({ history: at(10), later: at(10, '13:00') })) {
      const { seq } = await item('cyber_news', key, { arrivedAt, date: at('02') });
      await insert('listings', {
        sourceId: 'rss',
        key,
        itemSeq: seq,
        listedAt: at(11),
        changedAt: arrivedAt,
      });
    }
    await item('cyber_news', 'imported', { date: at(10) });
    await insert('moved_in', { collection: 'cyber_news', id: 'imported', detail: '' });
  });
  expect(times).toEqual({ later: at(10, '13:00') });
});

test('an exploited flaw counts from its day, and no later than the catalogue last changed', async () => {
  const times = await upgraded(async ({ source, insert }) => {
    await source('kev', { collection: 'reference', lastChangeAt: at(10, '05:00') });
    const blank = { vendor: '', product: '', name: '', description: '', ransomware: 0 };
    for (const [cve, dateAdded] of Object.entries({ old: '2025-03-03', last: '2025-03-10', undated: null }))
      await insert('exploited_cves', { ...blank, cve, dateAdded });
  });
  expect(times).toEqual({ old: '2025-03-03T23:59:59.999Z', last: at(10, '05:00') });
});

test('an article counts from its first publication here', async () => {
  const times = await upgraded(async ({ insert }) => {
    const drafts = { ours: [true, false, false], draft: [true], imported: [false, false] };
    for (const [id, versions] of Object.entries(drafts)) {
      const columns = {
        subSection: '',
        draft: Number(versions.at(-1)),
        tlp: 'AMBER',
        createdAt: at(10),
        data: '{}',
      };
      const { seq } = await insert('articles', { collection: 'geoArticles', id, ...columns });
      for (const [index, draft] of versions.entries()) {
        const saved = { savedBy: '', savedAt: at(10 + index), data: JSON.stringify({ draft }) };
        await insert('article_revisions', { articleSeq: seq, version: index + 1, ...saved });
      }
    }
    await insert('moved_in', { collection: 'geoArticles', id: 'imported', detail: '' });
  });
  expect(times).toEqual({ 1: at(11) });
});
