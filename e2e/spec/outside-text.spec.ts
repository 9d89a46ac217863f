import { cells, content, field, openFilter, radio, rows, text } from '../support/screen.ts';
import { expect, test } from '../support/test.ts';
import { KINDS, LISTED } from './examples.ts';

const MARKUP = '<b id="markup">a</b> &amp; <img src=x>';

for (const [address, collection] of [
  ['/', 'cyber_news'],
  ['/news', 'geo_news'],
  ['/travel-advice', 'travel_advice'],
  ['/ransom-victims', 'ransomlook_news'],
] as const) {
  test(`${address} shows a feed's markup as text, and links only to the open web`, async ({ page, api }) => {
    const links = ['javascript:void(0)', 'data:text/html,a', '/advisories', 'http://example.onion/post'];
    await api.seed(
      collection,
      links.map((link) => ({ title: MARKUP, victim: MARKUP, source: MARKUP, group: MARKUP, link })),
    );
    await page.goto(address);
    await expect(rows(page)).toHaveCount(links.length);
    for (const row of await rows(page).all())
      await expect(cells(row)).toHaveText([MARKUP, /.*/, MARKUP, 'No Link']);
    if (address !== '/') {
      await openFilter(page);
      await expect(radio(page, MARKUP)).toBeVisible();
    }
    await expect(page.locator('#markup')).toHaveCount(0);
  });
}

for (const { name, collection, list, place, labels, snippet } of KINDS) {
  test(`markup in the ${name} stays text on every screen`, async ({ page, api }) => {
    const { id } = await api.create(collection, {
      ...place,
      ...LISTED,
      title: MARKUP,
      [snippet.field]: MARKUP,
    });
    // The title and the snippet, and also a search result's passage and an actor's name among the mentions.
    const inView = collection === 'threatActorArticles' ? 3 : 2;
    const copies = { [list]: 2, [`${list}/view/${id}`]: inView, '/search?q=markup': 3 };
    for (const [address, count] of Object.entries(copies)) {
      await page.goto(address);
      await expect(text(content(page), MARKUP), address).toHaveCount(count);
      await expect(page.locator('#markup')).toHaveCount(0);
    }
    await page.goto(`${list}/edit/${id}`);
    await expect(field(page, labels.title)).toHaveValue(MARKUP);
  });
}

test('markup in a search query stays text', async ({ page }) => {
  await page.goto(`/search?q=${encodeURIComponent(MARKUP)}`);
  await expect(text(page, `No results found for "${MARKUP}"`)).toBeVisible();
});
