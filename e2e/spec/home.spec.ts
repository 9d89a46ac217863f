import { button, cells, columns, firstColumn, heading, openOutside, rows, text } from '../support/screen.ts';
import { expect, test } from '../support/test.ts';
import { news, numbered } from './examples.ts';

test('under the map are the five newest cyber news items', async ({ page, api }) => {
  await api.seed('cyber_news', news('Cyber', 7));
  await api.seed('geo_news', news('Geo', 1));
  await page.goto('/');
  await expect(columns(page)).toHaveText(['Title', 'Date', 'Source', 'Link']);
  await expect(firstColumn(page)).toHaveText(numbered('Cyber', 1, 5));
  await expect(cells(rows(page).first())).toHaveText(['Cyber 1', /30\/06\/2025/, 'Example Wire', 'Open']);
  await expect(button(page, 'Next')).toHaveCount(0);

  const map = await heading(page, 'Global Intelligence Map').boundingBox();
  const feed = await heading(page, 'Latest News Feed').boundingBox();
  expect(feed?.y).toBeGreaterThan((map?.y ?? Infinity) + 600);

  expect(await openOutside(page, button(rows(page).first(), /^Open/))).toMatchObject({
    url: 'https://news.example/1',
  });
});

test('a news item with nothing in it has fallbacks', async ({ page, api }) => {
  await api.seed('cyber_news', [{}]);
  await page.goto('/');
  await expect(cells(rows(page))).toHaveText(['Untitled', /.*/, 'Unknown', 'No Link']);
  await expect(text(page, 'No articles found at this time.')).toBeHidden();
});
