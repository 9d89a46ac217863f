import { expect, test } from 'vitest';
import { rssOf, withFeed } from '#server/testing/sources.ts';

const link = 'https://status.example/incidents';

const FORMS = {
  'an id': (n) => ({ title: `Outage ${n}`, link, guid: `outage-${n}` }),
  'a title and a date': (n) => ({ title: `Outage ${n}`, link, pubDate: `2025-01-0${n}` }),
};

/** The stored titles after the feed has listed each of the polls in turn. */
async function titlesAfter(polls) {
  const { source, upstream, stored } = await withFeed(rssOf());
  for (const items of polls) {
    upstream.serve('/feed', rssOf(...items));
    expect(await source.run()).toMatchObject({ error: null });
  }
  return (await stored()).map(({ title }) => title).sort();
}

test.each(Object.entries(FORMS))(
  'items that share a link and differ by %s are each kept once',
  async (_, item) => {
    const polls = [[1], [3, 2], [3], [4], [5], [5, 4, 1]].map((numbers) => numbers.map(item));
    expect(await titlesAfter(polls)).toEqual([1, 2, 3, 4, 5].map((n) => `Outage ${n}`));
  },
);

test('a feed that lists one item at a time keeps each that has its own id, title and date', async () => {
  const item = (n) => ({ ...FORMS['an id'](n), pubDate: `2025-01-0${n}` });
  const polls = [[1], [2], [3], [3, 2]].map((numbers) => numbers.map(item));
  expect(await titlesAfter(polls)).toEqual(['Outage 1', 'Outage 2', 'Outage 3']);
});

test('an item that keeps its id is updated in place, also as another comes to share its link', async () => {
  const item = (title, day) => ({ title, link, guid: 'outage', pubDate: `2025-01-0${day}` });
  const other = { title: 'Other', link, guid: 'other' };
  const polls = [[item('Down', 1)], [item('Mending', 2)], [item('Mended', 3), other]];
  expect(await titlesAfter(polls)).toEqual(['Mended', 'Other']);
});
