import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { capturePath, capturesAreMissing, readCapture } from '#server/testing/captures.ts';
import { replyOf } from '#server/testing/replies.ts';
import { travelAdviceAddress, travelAdvicePage } from '#shared/countries/countries.ts';
import { SOURCE_KINDS } from './kinds.ts';

const missing = capturesAreMissing();
const distinct = (values) => new Set(values).size;
const keysOf = (items) => items.map((item) => item.key);

function itemsOf(kind, path) {
  const { items, warnings } = SOURCE_KINDS[kind].parse(replyOf(readCapture(`sources/${path}`)));
  expect(warnings).toEqual([]);
  return items.filter((item) => !item.problem);
}

describe.skipIf(missing)('feeds with known answers', () => {
  const answers = missing ? {} : JSON.parse(readCapture('feeds/expected.json'));

  it.each(Object.entries(answers))('%s', (path, answer) => {
    const details = {
      contentType: answer.contentType ?? null,
      ...(answer.feedUrl && { url: answer.feedUrl }),
    };
    const { items } = SOURCE_KINDS.rss.parse(replyOf(readCapture(`feeds/${path}`), details));
    const [{ fields, previewOnly }] = items;
    expect(items).toHaveLength(answer.count);
    if (answer.title) expect(fields.title).toBe(answer.title);
    if (answer.link) expect(fields.link).toBe(new URL(answer.link).href);
    if (answer.date) expect(`${fields.date.slice(0, 19)}Z`).toBe(answer.date);
    if (answer.summary) expect(previewOnly.summary).toBe(answer.summary);
  });
});

describe.skipIf(missing)('real captures', () => {
  it("GDACS's RSS", () => {
    const items = itemsOf('gdacs', 'gdacs/rss-2022-11-29.xml');
    const count = (category) => items.filter((item) => item.fields.category === category).length;
    expect(distinct(keysOf(items))).toBe(315);
    expect(['Fire', 'Geological', 'Weather', 'Hydrological'].map(count)).toEqual([161, 128, 17, 9]);
  });

  it("GDACS's map list", () => {
    expect(itemsOf('gdacs', 'gdacs/geteventlist-MAP-2026-07-20.json')).toHaveLength(25);
  });

  it('USGS', () => {
    const items = itemsOf('usgs', 'usgs/all_day-2026-07-20.geojson');
    expect(distinct(keysOf(items))).toBe(191);
    expect(items.map((item) => item.fields)).toContainEqual(
      expect.objectContaining({ severity: 'M 5.6', latitude: 49.4076, longitude: -129.342 }),
    );
  });

  it('GDACS gives every quake a magnitude, and marks what has ended', () => {
    for (const file of ['rss-2022-11-29.xml', 'geteventlist-MAP-2026-07-20.json']) {
      const items = itemsOf('gdacs', `gdacs/${file}`);
      expect(items.filter(({ fields }) => fields.magnitude > 4)).toEqual(
        items.filter(({ key }) => key.startsWith('gdacs:EQ')),
      );
      expect(distinct(items.map(({ fields }) => fields.ended))).toBe(2);
    }
  });

  it('EONET, without 9 icebergs and 6 planned burns, shares its two storms with GDACS', () => {
    const keys = keysOf(itemsOf('eonet', 'eonet/events-open-7days-2026-07-20.json'));
    const ofGdacs = keysOf(itemsOf('gdacs', 'gdacs/geteventlist-MAP-2026-07-20.json'));
    expect(distinct(keys)).toBe(11);
    expect(keys.filter((key) => ofGdacs.includes(key))).toEqual(['storm:fausto-26', 'storm:elida-26']);
  });

  it.each([
    ['cap/australia.cap', [{ category: 'Fire', latitude: -35.3888, endsAt: '2011-10-06T13:04:00.000Z' }]],
    ['cap/canada.cap', [{ title: 'severe thunderstorm watch', level: 'minor', ended: true }]],
    ['cap/earthquake-iso8859-1.cap', [{ title: expect.stringContaining('Usulután'), magnitude: 4.6 }]],
    [
      'cap/gdacs-cap-feed-small.xml',
      [
        { event_date: '2020-11-10T04:41:00.000Z', location: 'Guam' },
        { category: 'Weather' },
        { magnitude: 4.8 },
      ],
    ],
    ['georss/usgs-atom-index.atom', [{ latitude: -16.0529, longitude: -173.2739, magnitude: 5.3 }]],
    ['georss/usgs-atom-one-entry.xml', [{ event_date: '2019-07-31T12:26:15.000Z', magnitude: 3.6 }]],
    ['gdelt/events-v2-export.tsv', [{ category: 'Social incident', latitude: -23.8333, unverified: true }]],
    ['gdelt/gkg-v2.tsv', []],
  ])('%s', (path, events) => {
    expect(itemsOf(path.split('/')[0], path).map(({ fields }) => fields)).toMatchObject(events);
  });

  it('the BBC, three hours apart', () => {
    const earlier = keysOf(itemsOf('rss', 'news-geo/bbc-world-2026-08-13T0609Z.xml'));
    const later = keysOf(itemsOf('rss', 'news-geo/bbc-world-2026-08-13T0927Z.xml'));
    expect([distinct(earlier), distinct([...earlier, ...later])]).toEqual([30, 32]);
  });

  it('cyber news', () => {
    const files = readdirSync(capturePath('sources/news-cyber'));
    const items = files.flatMap((file) => itemsOf('rss', `news-cyber/${file}`));
    expect(distinct(keysOf(items.filter((item) => item.fields.date)))).toBe(42);
  });

  it.each([
    ['govuk', 'govuk/example-index.json', 7],
    ['govuk', 'govuk/example-full-country.json', 1],
    ['govuk', 'govuk/example-alt-country.json', 1],
    ['govuk', 'govuk/example-no-parts.json', 1],
    ['govuk', 'govuk/example-withdrawn-full-country.json', 0],
    ['ransomlook', 'ransomlook/SYNTHETIC-opencti-group.json', 1],
    ['ransomlook', 'ransomlook/SYNTHETIC-opencti-post.json', 1],
    ['ransomlook', 'ransomlook/SYNTHETIC-opencti-posts.json', 1],
  ])('%s: %s', (kind, path, count) => {
    expect(distinct(keysOf(itemsOf(kind, path)))).toBe(count);
  });

  it("ransomwatch's history", () => {
    const items = itemsOf('ransomlook', 'ransomwatch/posts-2024-04-23.json');
    expect(distinct(keysOf(items))).toBeGreaterThan(10_980);
    expect(distinct(items.map((item) => item.fields.date.slice(0, 10)))).toBe(997);
  });

  it("every name in GOV.UK's list of countries leads to its page", () => {
    const list = readCapture('sources/govuk/countries.yml').toString();
    const countries = [...list.matchAll(/name: "?(.+?)"?\n\s+slug: (.+)/g)];
    expect(countries).toHaveLength(228);
    const astray = countries.filter(([, name, slug]) => travelAdviceAddress(name) !== travelAdvicePage(slug));
    expect(astray.map(([, name, slug]) => `${name}: ${slug}`)).toEqual([]);
  });
});
