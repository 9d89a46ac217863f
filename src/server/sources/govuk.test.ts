import { expect, it } from 'vitest';
import { replyOf } from '#server/testing/replies.ts';
import { readFixture } from './fixtures/read-fixture.ts';
import { govuk } from './govuk.ts';

const index = JSON.parse(readFixture('govuk.json'));
const [page] = index.links.children;
const atom = `<feed xmlns="http://www.w3.org/2005/Atom"><entry>
  <title>Peru</title><updated>2025-06-14T11:00:00.250Z</updated>
  <link rel="self" href="https://www.gov.uk/foreign-travel-advice/peru.atom"/>
  <link href="https://www.gov.uk/foreign-travel-advice/peru"/>
  <summary type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>roads closed</p><p>near Cusco</p></div></summary>
</entry></feed>`;
const itemsOf = (content) => govuk.parse(replyOf(content)).items;

it.each([
  ['the index', index],
  ["a country's page", page],
  ['the Atom feed', atom],
])('reads the same change from %s', (_, content) => {
  expect(itemsOf(content)).toEqual([
    {
      key: 'govuk:peru:2025-06-14T11:00:00',
      fields: {
        title: 'Peru: roads closed near Cusco',
        date: '2025-06-14T11:00:00.250Z',
        link: 'https://www.gov.uk/foreign-travel-advice/peru',
        country: 'PE',
      },
    },
  ]);
});

it('makes each change a new item', () => {
  expect(itemsOf({ ...page, public_updated_at: '2025-06-20T09:00:00Z' })[0].key).not.toBe(
    itemsOf(page)[0].key,
  );
});

it('marks withdrawn advice and an entry without a country', () => {
  const items = itemsOf({ links: { children: [{ ...page, withdrawn: true }, {}, page] } });
  expect(items.map((item) => item.problem)).toEqual([
    'The advice has been withdrawn.',
    'The entry names no country.',
    undefined,
  ]);
});

const withStatus = (alert_status) => itemsOf({ ...page, details: { ...page.details, alert_status } });

it.each([
  [[], 1, false],
  [['avoid_all_but_essential_travel_to_parts'], 2, true],
  [['avoid_all_travel_to_parts', 'avoid_all_but_essential_travel_to_whole_country'], 3, true],
  [['avoid_all_travel_to_whole_country'], 4, false],
])("reads the alert status %j from a page, under the index's key", (statuses, level, regional) => {
  expect(withStatus(statuses)).toMatchObject([
    { ...itemsOf(index)[0], advice: { government: 'uk', country: 'PE', level, regional } },
  ]);
});

it('does not take an unknown status for an all-clear', () => {
  expect(withStatus(['something_new'])[0].advice).toBeUndefined();
});

it.each([
  ['https://www.gov.uk/api/content/foreign-travel-advice', 'https://www.gov.uk'],
  ['https://www.gov.uk/foreign-travel-advice.atom', 'https://www.gov.uk'],
  ['http://127.0.0.1:8080/uk/api/content/foreign-travel-advice/', 'http://127.0.0.1:8080/uk'],
  ['http://127.0.0.1:8080/index.json', 'http://127.0.0.1:8080'],
])('asks the host of %s for the pages', (url, root) => {
  expect(govuk.followUps({ url }, itemsOf(index))).toEqual([
    { id: 'govuk:peru:2025-06-14T11:00:00', url: `${root}/api/content/foreign-travel-advice/peru` },
  ]);
  expect(govuk.followUps({ url }, withStatus([]))).toEqual([]);
});
