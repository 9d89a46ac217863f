import { expect, test } from 'vitest';
import { eventRow, graphRow } from '#server/sources/fixtures/gdelt-rows.ts';
import { readFixture } from '#server/sources/fixtures/read-fixture.ts';
import { startPortal } from '#server/testing/portal.ts';

/** The ids that release 0.1.0 gave these replies' items. An id is the hash of the item's key. */
const RELEASED = [
  ['rss', 'rss.xml', ['90a908f51a0177e784468251', '9d24dc076f74cd1e82d2598c']],
  ['gdacs', 'gdacs.xml', ['f1e25c0d62a765faddb9e1a5']],
  ['gdacs', 'gdacs.json', ['f1e25c0d62a765faddb9e1a5']],
  ['usgs', 'usgs.json', ['8c7ae57dbf2595d4dc960dc5']],
  ['eonet', 'eonet.json', ['ceafac1b697b321b1c53c4e0']],
  ['cap', 'cap.xml', ['c127876e923c0e38c6c19c2d']],
  ['georss', 'georss.xml', ['e3a5ff5ac015648fd6741a02']],
  ['who', 'who.json', ['bcfebca9cb47378ae5736f4c']],
  ['govuk', 'govuk.json', ['6e231af50423ee44429e33da']],
  [
    'us-state',
    'us-state.xml',
    ['166baa4a58a7d8351fe33a79', 'abd5f20d54d5cc597b31357a', 'b362e4d22dd8228e22f94536'],
  ],
  [
    'canada',
    'canada.json',
    [
      '3226591877142c6ac6ac9082',
      '4c507208a2ecdb8167c494cd',
      '915679d21dcc32656aea7a39',
      'a4cd35d2fba63e1e140edb03',
    ],
  ],
  ['australia', 'australia.json', ['1e321aafe0bd971fc0c175b7', 'f3cd9287133a2e7f96194cea']],
  ['ransomlook', 'ransomlook.json', ['1a864ba4dcee785d67ec55ed']],
  ['gdelt', 'events.tsv', ['bbea6dd6af26c9dc56f49e8b']],
  ['gdelt', 'graph.tsv', ['cf9dfe84edcfba63d33258db']],
  ['ransomlook', 'marks.json', ['62441dfa7149d8c9520d8308', 'b8b9feb3767441843f61f0c6']],
  ['rss', 'unlinked.xml', ['52d0e7ad8806d8626ccb31f5', 'ca587e969265c2b9ef5a9e05']],
];

const HOME = '<link>https://wire.example/</link>';
const MADE_HERE = {
  'events.tsv': eventRow(),
  'graph.tsv': graphRow('Blackout in Lyon', 'POWER_OUTAGE'),
  'marks.json': JSON.stringify(
    ['O’Example – Söhne', '*****'].map((post_title) => ({
      post_title,
      group_name: 'Paper Moth',
      discovered: '2025-01-14 10:00:00',
    })),
  ),
  // Entries without a page of their own are known by their title and date, however those are read.
  'unlinked.xml': `<rss version="2.0"><channel><title>Example Wire</title>${HOME}
    <item>${HOME}<title>Zürich’s grid – an up\u00addate</title><pubDate>14 Jan 2025</pubDate></item>
    <item>${HOME}<title>Port zamknięty</title><pubDate>15 paź 2025</pubDate></item></channel></rss>`,
};

test.each(RELEASED)('%s, %s: what release 0.1.0 stored is not collected again', async (kind, file, ids) => {
  const { admin } = await startPortal();
  const source = { name: 'Example', kind, url: null, collection: kind === 'rss' ? 'cyber_news' : undefined };
  const { id, collection } = (await admin.post('/api/sources', source)).body;
  const stored = ids.map((id) => ({ id, date: '2025-01-14T10:00:00.000Z' }));
  await admin.post(`/api/collections/${collection}/batch`, { items: stored });

  const { body } = await admin.post(`/api/sources/${id}/upload`, MADE_HERE[file] ?? readFixture(file));
  expect(body).toMatchObject({ added: 0, updated: ids.length });
});
