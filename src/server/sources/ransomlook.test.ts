import { expect, it } from 'vitest';
import { replyOf } from '#server/testing/replies.ts';
import { readFixture } from './fixtures/read-fixture.ts';
import { ransomlook } from './ransomlook.ts';

const [post] = JSON.parse(readFixture('ransomlook.json'));
const feed = `<rss><channel><item><title>Café Example &amp; Sons By paper moth</title>
  <link>https://www.ransomlook.io//group/paper moth</link><pubDate>2025-01-14T16:30:04.293Z</pubDate></item></channel></rss>`;
const itemsOf = (content) => ransomlook.parse(replyOf(content)).items;
const historyOf = (url) => ransomlook.followUps({ url, createdAt: '2026-03-31T23:00:00.000Z' }, []);

it.each([
  ['a list', [post]],
  ['a wrapped list', { posts: [post] }],
  ['a single post', post],
  ["a group's page", [{ name: 'paper moth' }, [{ ...post, group_name: undefined }]]],
  ['the RSS feed', feed],
])("reads the same victim from %s, without the leak site's address", (_, content) => {
  expect(itemsOf(content)).toEqual([
    {
      key: 'paper moth\nCafé Example & Sons',
      fields: {
        victim: 'Café Example & Sons',
        date: '2025-01-14T16:30:04.293Z',
        group: 'paper moth',
        link: 'https://www.ransomlook.io/group/paper%20moth',
      },
    },
  ]);
});

it('marks a post without a victim and keeps the rest', () => {
  const problems = itemsOf([{ ...post, post_title: ' ' }, post]).map((item) => item.problem);
  expect(problems).toEqual(['The post names no victim.', undefined]);
});

it('takes a day without posts', () => {
  expect(itemsOf([])).toEqual([]);
});

it.each(['/api/last/2', '/api/recent', '/api/posts?days=3', '/api/'])(
  'reaches back 24 months from %s',
  (path) => {
    const history = historyOf(`https://mirror.example${path}`);
    expect(new Set(history.map(({ id }) => id)).size).toBe(25);
    expect(history[0].url).toBe('https://mirror.example/api/posts/2026/03');
    expect(history[24].url).toBe('https://mirror.example/api/posts/2024/03');
  },
);

it('asks for no history when the address is a plain file', () => {
  expect(historyOf('https://mirror.example/posts.json')).toEqual([]);
});
