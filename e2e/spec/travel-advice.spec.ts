import {
  button,
  columns,
  expectChoices,
  firstColumn,
  heading,
  openFilter,
  openOutside,
  radio,
  rows,
  text,
} from '../support/screen.ts';
import { expect, test } from '../support/test.ts';
import { news, numbered } from './examples.ts';

const COUNTRY = 'Enter a country (e.g., Nigeria)';

test("the search opens the government's page for the country, and a blank one opens nothing", async ({
  page,
  context,
}) => {
  await page.goto('/travel-advice');
  await expect(heading(page, 'Travel Advice Search')).toBeVisible();
  const go = button(page, 'Go to Travel Advice');
  for (const blank of ['', '   ']) {
    await page.getByPlaceholder(COUNTRY).fill(blank);
    await go.click();
  }

  for (const [typed, slug] of [
    ['  NIGERIA ', 'nigeria'],
    ['South Africa', 'south-africa'],
    ['United States', 'usa'],
    ['No Such/Land?', 'no%20such%2Fland%3F'],
  ] as const) {
    await page.getByPlaceholder(COUNTRY).fill(typed);
    expect((await openOutside(page, go)).url).toBe(`https://www.gov.uk/foreign-travel-advice/${slug}`);
  }
  expect(context.pages()).toEqual([page]);
  await expect(page).toHaveURL('/travel-advice');
});

test('the news has ten rows a page, newest first, and a Source filter', async ({ page, api }) => {
  await api.seed('travel_advice', [
    ...news('Advice', 11, 'Ministry'),
    { title: 'From the embassy', source: 'Embassy' },
    { title: 'Of unknown source', source: 'Unknown' },
    { title: 'Of no source', source: '' },
  ]);
  await page.goto('/travel-advice');
  await expect(heading(page, 'Travel Advice News')).toBeVisible();
  await expect(columns(page)).toHaveText(['Title', 'Date', 'Source', 'Link']);
  await expect(firstColumn(page)).toHaveText(numbered('Advice', 1, 10));
  await expect(button(page, 'Previous')).toBeDisabled();
  await button(page, 'Next').click();
  await expect(text(page, 'Page 2 of 2')).toBeVisible();
  await expect(rows(page)).toHaveCount(4);
  await expect(button(page, 'Next')).toBeDisabled();

  await openFilter(page);
  await expectChoices(page, 'Source', ['All', 'Embassy', 'Ministry']);
  await expect(radio(page, 'All')).toBeChecked();
  await radio(page, 'Ministry').click();
  await expect(text(page, 'Page 1 of 2')).toBeVisible();
  await radio(page, 'Embassy').click();
  await expect(firstColumn(page)).toHaveText(['From the embassy']);
  await expect(button(page, 'Next')).toHaveCount(0);
});

test("an item's address may be named url instead of link", async ({ page, api }) => {
  await api.seed('travel_advice', [{ title: 'Advice', url: 'https://advice.example/a' }]);
  await page.goto('/travel-advice');
  expect((await openOutside(page, button(rows(page), /^Open/))).url).toBe('https://advice.example/a');
});
