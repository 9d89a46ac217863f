import { expect, it } from 'vitest';
import { replyOf } from '#server/testing/replies.ts';
import { cap } from './cap.ts';
import { readFixture } from './fixtures/read-fixture.ts';

const alert = readFixture('cap.xml');
const key = (id) => `cap:desk@agency.example,${id}`;
const parse = (text) => cap.parse(replyOf(text));
const feed = (...entries) =>
  `<feed xmlns="http://www.w3.org/2005/Atom">${entries.map((entry) => `<entry>${entry}</entry>`).join('')}</feed>`;
const message = (type, id, earlier) =>
  alert
    .replace('>a1<', `>${id}<`)
    .replace('>Alert<', `>${type}<`)
    .replace(
      '<references/>',
      `<references>desk@agency.example,${earlier},2025-01-14T10:00:00+01:00</references>`,
    );
const update = message('Update', 'z2', 'a1').replace('Severe', 'Extreme');
const cancel = message('Cancel', 'b3', 'z2').replace(/<info>.*<\/info>/s, '');

it("reads the English text, with the original's area", () => {
  expect(parse(alert).items).toEqual([
    {
      key: key('a1'),
      fields: {
        title: 'Invented flood warning',
        category: 'Hydrological',
        severity: 'Severe',
        level: 'severe',
        event_date: '2025-01-14T09:00:00.000Z',
        endsAt: '2025-01-15T10:00:00.000Z',
        ended: false,
        location: 'Valley',
        description: 'Move uphill.',
        latitude: 40.5,
        longitude: -7.5,
        link: 'https://agency.example/a1',
      },
    },
  ]);
});

it('reads another language when there is no English', () => {
  expect(parse(alert.replace('en-GB', 'es')).items[0].fields.title).toBe('Cheia');
});

it.each([
  ['Actual', 'Exercise', /Exercise/],
  ['>Alert<', '>Ack<', /not an alert/],
  [/<polygon>.*<\/polygon>/, '', /position/],
])('skips an alert with %s changed', (old, text, reason) => {
  expect(parse(alert.replace(old, text)).items[0].problem).toMatch(reason);
});

it('lets an update replace its alert, and a cancellation only end it', () => {
  expect(parse(update).items).toMatchObject([{ supersedes: [key('a1')], fields: { level: 'extreme' } }]);
  const [item] = parse(cancel).items;
  expect([item.supersedes, item.onlyAmends, item.fields]).toEqual([[key('z2')], true, { ended: true }]);
});

it('keeps the position when an update has none', () => {
  const [item] = parse(update.replace(/<polygon>.*<\/polygon>/, '')).items;
  expect(item.onlyAmends).toBe(true);
  expect(item.fields).not.toHaveProperty('latitude');
});

it.each(['012', '021', '102', '120', '201', '210'])('folds a chain in the order %s', (order) => {
  const { items } = parse(
    feed(...[...order].map((at) => `<content>${[alert, update, cancel][at]}</content>`)),
  );
  expect(items).toMatchObject([
    {
      key: key('b3'),
      supersedes: [key('a1'), key('z2')],
      fields: { level: 'extreme', ended: true, latitude: 40.5 },
    },
  ]);
  expect(items[0].onlyAmends).toBeUndefined();
});

it('does not let a test message cancel a real alert', () => {
  expect(parse(feed(update, cancel.replace('Actual', 'Test'))).items[0].fields.ended).toBe(false);
});

it("asks for an index's alerts, oldest first", () => {
  const { parts } = parse(
    feed(
      '<updated>2025-01-02T00:00:00Z</updated><link href="/page"/><link rel="related" type="application/cap+xml" href="/2.cap"/>',
      '<updated>2025-01-01T00:00:00Z</updated><link href="/1.cap"/>',
    ),
  );
  expect(parts.map(({ url }) => url)).toEqual(['https://news.example/1.cap', 'https://news.example/2.cap']);
});
