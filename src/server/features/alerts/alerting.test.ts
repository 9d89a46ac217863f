import { expect, test } from 'vitest';
import { startImporting } from '#server/testing/spreadsheets.ts';
import { withReactions } from '../../reactions.ts';
import { changeWatchlist, checkWatch, storeWatches } from '../watchlist/index.ts';
import { createAlerting } from './index.ts';

const keyword = (id, text) => checkWatch('keywords', { id, keyword: text });
const headline = (id, title) => ({ id, title, date: new Date().toISOString() });

async function start() {
  const portal = await startImporting();
  const { admin, db, stored } = portal;
  return {
    ...portal,
    store: (watches) => changeWatchlist(db, (trx) => storeWatches(trx, watches)),
    push: (...items) => admin.post('/api/collections/geo_news/batch', { items }),
    standing: async () =>
      (await stored('alerts'))
        .flatMap(({ watchId, itemId, withdrawal }) => (withdrawal ? [] : `${watchId} ${itemId}`))
        .sort(),
  };
}

test('a process follows what another has added, changed, excluded and deleted', async () => {
  const { admin, db, push, standing, stored } = await start();
  await push(headline('strike', 'Port strike begins'), headline('flood', 'River flood ends'));
  const other = createAlerting(db);
  async function matchedByOther() {
    await db.deleteFrom('alerts').execute();
    await db.transaction().execute((trx) => other.matchItems(trx, 'geo_news', ['strike', 'flood'], false));
    return standing();
  }

  await admin.post('/api/collections/keywords', { id: 'one', keyword: 'strike' });
  await admin.post('/api/collections/keywords', { id: 'two', keyword: 'port' });
  expect(await matchedByOther()).toEqual(['one strike', 'two strike']);
  await admin.patch('/api/collections/keywords/one', { keyword: 'flood' });
  expect(await matchedByOther()).toEqual(['one flood', 'two strike']);
  await admin.delete('/api/collections/keywords/two');
  expect(await matchedByOther()).toEqual(['one flood']);
  await admin.post(`/api/alerts/${(await stored('alerts'))[0].id}/exclusions`, {});
  expect(await matchedByOther()).toEqual([]);
});

test("an item's transaction reads only the watches that changed since it was announced", async () => {
  const portal = await start();
  const { db, store, push } = portal;
  await push(headline('strike', 'Port strike begins'));
  await store(Array.from({ length: 600 }, (_, at) => keyword(`old${at}`, `word${at}`)));
  const restarted = withReactions(portal);
  await restarted.onItemsExpected('geo_news');
  await store([keyword('late', 'strike')]);

  const read = [];
  const spy = {
    transformQuery: ({ node }) => node,
    async transformResult({ result }) {
      for (const { data } of result.rows) if (data?.includes('"keyword":')) read.push(JSON.parse(data).id);
      return result;
    },
  };
  const items = { collection: 'geo_news', ids: ['strike'], isBacklog: false };
  await db.transaction().execute((trx) => restarted.onItemsStored(trx.withPlugin(spy), items));
  expect(new Set(read)).toEqual(new Set(['late']));
  expect(await portal.standing()).toEqual(['late strike']);
});

test('matching against history stops when asked, and a later call finishes it for thousands of watches', async () => {
  const { db, store, push, standing } = await start();
  await push(headline('first', 'About word0'), headline('last', 'About word2099'));
  await store(Array.from({ length: 2100 }, (_, at) => keyword(`k${at}`, `word${at}`)));
  const alerting = createAlerting(db);

  await alerting.matchHistory(AbortSignal.abort());
  expect(await standing()).toEqual([]);
  await alerting.matchHistory();
  expect(await standing()).toEqual(['k0 first', 'k2099 last']);
  expect(await db.selectFrom('watches').select('id').where('unmatched', 'is not', null).execute()).toEqual(
    [],
  );
});
