import { describe, expect, test } from 'vitest';
import { rss } from '#server/sources/rss.ts';
import { capturesAreMissing, readCapture } from '#server/testing/captures.ts';
import { replyOf } from '#server/testing/replies.ts';
import { storiesIn } from './stories.ts';

const fromOutlets = (titles) => titles.map((title, index) => ({ title, source: `Outlet ${index}` }));

test.each([
  [1, 'Flaw in Corvane Gateway VPN exploited', 'Attackers are exploiting a Corvane gateway flaw'],
  [1, 'Veldora calls an early election', 'VELDORA: early élection called - live'],
  [1, 'Port shuts', 'Port shuts'],
  [1, '港口因罢工关闭', '罢工导致港口关闭'],
  [2, 'Floods in Veldora', 'Floods in Ostrane'],
  [2, 'Corvane patches a gateway flaw', 'Corvane buys a rival for its gateway business'],
  [2, 'Corvane Gateway flaw CVE-2099-1001 exploited', 'Corvane Gateway flaw CVE-2099-2002 exploited'],
  [2, '???', '!!!'],
])('%i: "%s" and "%s"', async (count, ...titles) => {
  expect(await storiesIn(fromOutlets(titles))).toHaveLength(count);
});

test('the most widely told story comes first, and an outlet that repeats itself counts once', async () => {
  const stories = await storiesIn([
    { title: 'Wheat prices climb', source: 'A' },
    { title: 'Wheat prices climb', source: 'A' },
    { title: 'Dock strike closes Port Averly', source: 'A' },
    { title: 'Port Averly closed by dock strike', source: 'B' },
  ]);
  expect(stories.map(({ lead, outlets }) => [lead.title, outlets])).toEqual([
    ['Dock strike closes Port Averly', ['A', 'B']],
    ['Wheat prices climb', ['A']],
  ]);
});

test('skipping common words finds the same stories as comparing every pair', async () => {
  let state = 1;
  function random() {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  }
  const titles = Array.from({ length: 400 }, () => [
    ...new Set(Array.from({ length: 9 }, () => `w${Math.floor(60 ** random())}`)),
  ]);
  const frequencies = new Map();
  for (const word of titles.flat()) frequencies.set(word, (frequencies.get(word) ?? 0) + 1);
  const rarity = (word) => Math.log(500 / frequencies.get(word));
  const lengthOf = (words) => Math.hypot(...words.map(rarity));
  function likeness(one, other) {
    const shared = one.filter((word) => other.includes(word));
    return shared.length < 3 ? 0 : lengthOf(shared) ** 2 / lengthOf(one) / lengthOf(other);
  }
  const leads = [];
  for (const title of titles) if (leads.every((lead) => likeness(title, lead) < 0.45)) leads.push(title);

  const stories = await storiesIn(fromOutlets(titles.map((words) => words.join(' '))));
  expect(stories.map(({ lead }) => lead.title).sort()).toEqual(leads.map((words) => words.join(' ')).sort());
  expect(leads.length).toBeLessThan(300);
});

describe.skipIf(capturesAreMissing())('real headlines', () => {
  async function headlines(file) {
    const { items } = await rss.parse(replyOf(readCapture(`sources/${file}.xml`)));
    return items.map(({ fields }) => ({ title: fields.title, source: file }));
  }

  test('of one front page, taken twice, join although four were rewritten', async () => {
    const early = await headlines('news-geo/bbc-world-2026-08-13T0609Z');
    const late = await headlines('news-geo/bbc-world-2026-08-13T0927Z');
    const stories = await storiesIn([...early, ...late]);
    expect(stories.filter(({ outlets }) => outlets.length === 2)).toHaveLength(30);
    expect(stories).toHaveLength(31);
  });

  test('of different stories stay apart, even when they follow one pattern', async () => {
    const files = [
      'news-cyber/bleepingcomputer-2025-07-24',
      'news-cyber/cisa-advisories-2025-07-24',
      'news-geo/bbc-world-2026-08-13T0609Z',
      'news-geo/guardian-world-2016-06-14',
    ];
    const all = (await Promise.all(files.map(headlines))).flat();
    expect(await storiesIn(all)).toHaveLength(new Set(all.map(({ title }) => title)).size);
  });
});
