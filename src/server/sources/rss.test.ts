import { describe, expect, it } from 'vitest';
import { replyOf } from '#server/testing/replies.ts';
import { readFixture } from './fixtures/read-fixture.ts';
import { rss } from './rss.ts';

const feedOf = (...items) =>
  `<rss><channel><link>https://news.example/</link>${items.map((item) => `<item>${item}</item>`).join('')}</channel></rss>`;
const itemsOf = (content, details) => rss.parse(replyOf(content, details)).items;
const keysOf = (...items) => itemsOf(feedOf(...items)).map((item) => item.key);
const story = (title, link, rest = '') => `<title>${title}</title><link>${link}</link>${rest}`;

describe('fields', () => {
  it('stores title, date and link, and only previews the summary', () => {
    const [item] = itemsOf(readFixture('rss.xml'));
    expect(item.fields).toEqual({
      title: 'Zürich’s grid & its backups',
      date: '2025-01-15T02:30:00.000Z',
      link: 'https://news.example/7?utm_source=rss',
    });
    expect(item.previewOnly).toEqual({ summary: 'Power is back. Trams run.' });
  });

  it('reads a JSON Feed, whose titles are plain text', () => {
    expect(itemsOf(readFixture('json-feed.json'))[0].fields).toEqual({
      title: 'A <b> tag in Zürich',
      date: '2025-01-14T11:00:00.000Z',
      link: 'https://news.example/7',
    });
  });

  it.each([
    ['\u001b[32mGreen\u001b[0m', 'Green'],
    ['AT&T & others', 'AT&T & others'],
    ['Caf&eacute;&nbsp;hit', 'Café hit'],
    ['It&amp;#8217;s over', 'It’s over'],
    ['It&#146;s over', 'It’s over'],
    ['Under <1% patched', 'Under <1% patched'],
    ['&lt;b&gt;Patch&lt;/b&gt; now', 'Patch now'],
    ['<em>Patch</em> now', 'Patch now'],
    ['<![CDATA[Flaw in <script> tags]]>', 'Flaw in <script> tags'],
    ['A\u0000B\u0008\n  C\u202e', 'AB C'],
  ])('reads the title %s', (written, title) => {
    const [item] = itemsOf(feedOf(story(written, '/1')));
    expect(item.fields).toMatchObject({ title, link: 'https://news.example/1' });
  });

  it("leaves a link's parameters alone when they look like entities", () => {
    const link = 'https://news.example/?id=1&copy=2&region=3';
    expect(itemsOf(feedOf(story('A', link)))[0].fields.link).toBe(link);
  });

  it.each(['javascript:alert(1)', 'data:text/html,x', 'http://leaks.onion/1'])(
    'drops the link %s',
    (link) => {
      expect(itemsOf(feedOf(story('A', link)))[0].fields).toMatchObject({ title: 'A', link: null });
    },
  );

  it('marks an empty item, warns of an unreadable date, and keeps the rest', () => {
    const { items, warnings } = rss.parse(replyOf(feedOf('', story('A', '/1', '<pubDate>soon</pubDate>'))));
    expect(items.map((item) => item.problem)).toEqual([
      'The item has neither a title nor a link.',
      undefined,
    ]);
    expect(warnings).toEqual(['1 of 2 dates could not be read, such as "soon".']);
  });

  it('takes a feed with no items', () => {
    expect(itemsOf(feedOf())).toEqual([]);
  });

  it("ignores a script's warnings before the feed and a cache's notes after it", () => {
    const noisy = `<br /><b>Warning</b>: deprecated\n${readFixture('rss.xml')}<p>Cached`;
    expect(itemsOf(noisy)).toEqual(itemsOf(readFixture('rss.xml')));
  });

  it('expands a declared entity, but loads no outside one', () => {
    const type = '<!DOCTYPE rss [<!ENTITY co "Example Ltd"><!ENTITY file SYSTEM "fixtures/rss.xml">]>';
    expect(itemsOf(type + feedOf(story('&co; &file;', '/1')))[0].fields.title).toBe('Example Ltd &file;');
  });
});

describe('keys', () => {
  it('survive a new headline, guid, fragment and tracking parameters', () => {
    expect(
      keysOf(story('Port shuts', 'http://www.news.example/7?at_medium=RSS#0', '<guid>a</guid>')),
    ).toEqual(keysOf(story('Port reopens', 'https://news.example/7/?utm_source=x#1', '<guid>b</guid>')));
  });

  it('are equal for an item listed twice', () => {
    const [first, second] = keysOf(
      story('A', '/7', '<guid>7#0</guid>'),
      story('A', '/7', '<guid>7#1</guid>'),
    );
    expect(first).toBe(second);
  });

  it.each([
    ['a parameter', (n) => story('Same', `/read?id=${n}`)],
    ['a fragment', (n) => story(`Release ${n}`, `/changes#v${n}`)],
    ['a guid', (n) => story(`Outage ${n}`, '/status', `<guid>${n}</guid>`)],
    ['a title', (n) => story(`Outage ${n}`, '/status', '<guid>same</guid>')],
    ['a date', (n) => story('Outage', '/status', `<pubDate>2025-01-0${n}</pubDate>`)],
    ['a title, with no link', (n) => `<title>Note ${n}</title>`],
  ])('tell apart items that differ by %s, wherever they are listed', (_, item) => {
    const earlier = keysOf(item(2), item(1));
    const later = keysOf(item(3), item(2), item(1));
    expect(new Set(later).size).toBe(3);
    expect(later.slice(1)).toEqual(earlier);
  });

  it('differ for successive items that link to the home page', () => {
    expect(keysOf(story('Monday', '/'))).not.toEqual(keysOf(story('Tuesday', '/')));
  });

  it('differ between feeds that use the same guid without a link', () => {
    const feed = feedOf('<title>A</title><guid>1</guid>');
    expect(itemsOf(feed)[0].key).not.toBe(itemsOf(feed, { url: 'https://other.example/feed' })[0].key);
  });
});
