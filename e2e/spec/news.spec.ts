import type { Page } from '@playwright/test';
import {
  button,
  columns,
  expectChoices,
  firstColumn,
  heading,
  openFilter,
  radio,
  text,
} from '../support/screen.ts';
import { expect, test } from '../support/test.ts';
import { news, numbered } from './examples.ts';

const cyber = (page: Page) => page.getByRole('region', { name: 'Cyber News' });
const geo = (page: Page) => page.getByRole('region', { name: 'Geopolitical News' });

test('two sections have five rows a page, and are paged separately', async ({ page, api }) => {
  await api.seed('cyber_news', news('Cyber', 11));
  await api.seed('geo_news', news('Geo', 6));
  await page.goto('/news');
  for (const title of ['News', 'Cyber News', 'Geopolitical News'])
    await expect(heading(page, title)).toBeVisible();
  for (const section of [cyber(page), geo(page)]) {
    await expect(columns(section)).toHaveText(['Title', 'Date', 'Source', 'Link']);
    await expect(button(section, 'Previous')).toBeDisabled();
  }
  await expect(firstColumn(cyber(page))).toHaveText(numbered('Cyber', 1, 5));

  await button(cyber(page), 'Next').click();
  await expect(firstColumn(cyber(page))).toHaveText(numbered('Cyber', 6, 10));
  await expect(text(cyber(page), 'Page 2 of 3')).toBeVisible();
  await expect(firstColumn(geo(page))).toHaveText(numbered('Geo', 1, 5));

  await button(geo(page), 'Next').click();
  await expect(firstColumn(geo(page))).toHaveText(['Geo 6']);
  await expect(button(geo(page), 'Next')).toBeDisabled();
  await expect(text(cyber(page), 'Page 2 of 3')).toBeVisible();
});

test('one Source filter serves both sections, and returns both to page 1', async ({ page, api }) => {
  await api.seed('cyber_news', [
    ...news('Cyber', 6, 'Both Wire'),
    { source: 'Cyber Wire' },
    { source: 'Unknown' },
  ]);
  await api.seed('geo_news', [
    ...news('Geo', 6, 'Both Wire'),
    { title: 'Only', source: 'Geo Wire' },
    { source: '' },
  ]);
  await page.goto('/news');
  await button(cyber(page), 'Next').click();
  await button(geo(page), 'Next').click();
  await expect(text(page, 'Page 2 of 2')).toHaveCount(2);

  await openFilter(page);
  await expectChoices(page, 'Source', ['All', 'Both Wire', 'Cyber Wire', 'Geo Wire']);
  await expect(radio(page, 'All')).toBeChecked();
  await radio(page, 'Both Wire').click();
  await expect(text(page, 'Page 1 of 2')).toHaveCount(2);

  await radio(page, 'Geo Wire').click();
  await expect(text(page, 'No Cyber News articles found.')).toBeVisible();
  await expect(firstColumn(geo(page))).toHaveText(['Only']);
  await radio(page, 'All').click();
  await expect(firstColumn(cyber(page))).toHaveText(numbered('Cyber', 1, 5));
});

test('undated items come last, in their order of arrival; one page has no pager', async ({ page, api }) => {
  await api.seed('cyber_news', [
    { title: 'Undated C' },
    { title: 'Undated A' },
    ...news('Dated', 2),
    { title: 'Undated B' },
  ]);
  await page.goto('/news');
  await expect(firstColumn(cyber(page))).toHaveText([
    'Dated 1',
    'Dated 2',
    'Undated C',
    'Undated A',
    'Undated B',
  ]);
  await expect(button(page, 'Next')).toHaveCount(0);
  await expect(page.getByText(/Page \d+ of/)).toHaveCount(0);
});
