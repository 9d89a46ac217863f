import { expect, it } from 'vitest';
import { replyOf } from '#server/testing/replies.ts';
import { rss } from '../rss.ts';
import { parseDate, parseDateIn } from './dates.ts';

const feedOf = (language, item) =>
  rss.parse(replyOf(`<rss><channel><language>${language}</language><item>${item}</item></channel></rss>`));

it.each([
  ['15 paź 2025', '2025-10-15T00:00'],
  ['śr., 15 października 2025 r. 10:30:00 +0200', '2025-10-15T08:30'],
  ['Di, 04 Mrz 2025 10:00:00 MEZ', '2025-03-04T09:00'],
  ['4. Maerz 2025', '2025-03-04T00:00'],
  ['14. Jänner 2025', '2025-01-14T00:00'],
  ['di, 04 mrt 2025 10:00:00 +0100', '2025-03-04T09:00'],
  ['Ср, 15 окт 2025 10:30:00 +0300', '2025-10-15T07:30'],
  ['5 мая 2025 г. в 10:30', '2025-05-05T10:30'],
  ['15 Ekim 2025 Çarşamba', '2025-10-15T00:00'],
  ['15 AĞUSTOS 2025', '2025-08-15T00:00'],
  ['2025. október 15., szerda', '2025-10-15T00:00'],
  ["15 d'octubre del 2025", '2025-10-15T00:00'],
  ['15 تشرين الثاني 2025', '2025-11-15T00:00'],
  ['Ekim 15, 2025', '2025-10-15T00:00'],
  ['15. června 2025', '2025-06-15T00:00'],
  ['15. července 2025', '2025-07-15T00:00'],
])('reads %s', (text, minute) => {
  expect(parseDate(text)).toBe(`${minute}:00.000Z`);
});

it.each(
  'be bg ca cs da de el es et fi fr he hi hr hu id it lt lv nb nl pl pt ro ru sk sl sr sv tr uk'.split(' '),
)('reads every month as Intl writes it in %s', (language) => {
  for (const dateStyle of ['full', 'long'] as const) {
    const format = new Intl.DateTimeFormat(language, { dateStyle, timeZone: 'UTC' });
    for (let month = 0; month < 12; month++) {
      const day = new Date(Date.UTC(2025, month, 15));
      expect(parseDateIn(language, format.format(day)), format.format(day)).toBe(day.toISOString());
    }
  }
});

it.each([
  ['15 listopada 2025', undefined, null],
  ['15 lip 2025', 'en', null],
  ['15 listopada 2025', 'pl-PL', '2025-11-15'],
  ['15. listopada 2025.', 'hr', '2025-10-15'],
  ['sob., 15 lis 2025', undefined, '2025-11-15'],
  ['srijeda, 15. listopada 2025.', undefined, '2025-10-15'],
  ['Tue, 15 lip 2025', undefined, '2025-07-15'],
  ['Sat, 15 Mar 2025', 'fi', '2025-03-15'],
])('does not guess at a name that languages disagree on: %s in %s is %s', (text, language, day) => {
  expect(parseDateIn(language, text)?.slice(0, 10) ?? null).toBe(day);
});

it.each(['31 kwietnia 2025', '15 things 2025', 'Issue 15 of 2025', '15 2025', 'paź 2025'])(
  'gives null for "%s"',
  (text) => {
    expect(parseDate(text)).toBeNull();
  },
);

it("goes by a feed's language", () => {
  const item = '<title>Port</title><pubDate>15 lis 2025</pubDate>';
  expect(feedOf('pl', item).items[0].fields.date).toBe('2025-11-15T00:00:00.000Z');
});

it('keeps the key of an entry without a link or id, whose date could not be read before', () => {
  const [dated] = feedOf('pl', '<title>Port</title><pubDate>15 paź 2025</pubDate>').items;
  const [undated] = feedOf('pl', '<title>Port</title>').items;
  expect(dated.key).toBe(undated.key);
});
