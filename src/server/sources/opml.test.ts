import { expect, it } from 'vitest';
import { capturesAreMissing, readCapture } from '#server/testing/captures.ts';
import { readFixture } from './fixtures/read-fixture.ts';
import { readOpml, writeOpml } from './opml.ts';
import { UnreadableReply } from './source-kind.ts';

const sample = readFixture('sources.opml');

it.each([
  ['UTF-8', Buffer.from(sample)],
  ['UTF-16 with Windows line ends', Buffer.from(`\ufeff${sample.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['Latin-1', Buffer.from(sample.replace(/utf-8/i, 'ISO-8859-1'), 'latin1')],
])('reads feeds at any depth from %s', (_, file) => {
  expect(readOpml(file)).toEqual([
    { name: 'Café Wire', url: 'https://cafe.example/feed?a=1&b=2', collection: 'travel_advice', row: 7 },
    { name: 'plain.example', url: 'https://plain.example/rss', collection: null, row: 10 },
    expect.objectContaining({ row: 11, problem: '"file:///feed.xml" is not a web address (http or https).' }),
    expect.objectContaining({ row: 12, problem: 'The feed has no address (xmlUrl).' }),
  ]);
});

it.each([
  ['an empty file', ''],
  ['a feed', readFixture('rss.xml')],
  ['a cut-off file', sample.slice(0, 300)],
])('refuses %s', (_, text) => {
  expect(() => readOpml(Buffer.from(text))).toThrow(UnreadableReply);
});

it('reads back what it writes', () => {
  const sources = [
    {
      name: `"/><outline xmlUrl='x'/> &amp; 東京`,
      url: 'https://a.example/?a=1&copy;=2',
      collection: 'cyber_news',
    },
    { name: 'Cyber News', url: 'https://b.example', collection: 'geo_news' },
    { name: 'Unplaced', url: 'https://c.example/feed', collection: null },
  ];
  expect(readOpml(Buffer.from(writeOpml(sources)))).toMatchObject(sources);
});

it.skipIf(capturesAreMissing())('reads a real list of 56 feeds', () => {
  const feeds = readOpml(readCapture('opml/cybersecnews-sources.opml'));
  expect(new Set(feeds.filter(({ problem }) => !problem).map(({ url }) => url)).size).toBe(56);
  expect(feeds[0]).toMatchObject({ name: 'Akamai', row: 8 });
});
