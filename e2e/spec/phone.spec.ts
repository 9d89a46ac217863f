import { expectAccessible } from '../support/accessibility.ts';
import { SIGNED_OUT } from '../support/problems.ts';
import {
  button,
  checkbox,
  content,
  field,
  heading,
  openFilter,
  radio,
  rows,
  searchBox,
  sidebar,
} from '../support/screen.ts';
import { expect, test } from '../support/test.ts';
import { victims } from './examples.ts';

test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

test('on a phone the menu opens, and an article is written, found and read', async ({ page, problems }) => {
  problems.allow(SIGNED_OUT);
  await page.goto('/news');
  await expect(heading(page, 'News')).toBeInViewport();
  await page
    .getByRole('banner')
    .getByRole('button', { name: /menu|navigation/i })
    .tap();
  await button(sidebar(page), 'Geo-Political').tap();
  await expectAccessible(page);
  await button(sidebar(page), 'Other').tap();
  await expect(heading(page, 'Geo-Pol: Other')).toBeInViewport();

  await button(content(page), 'Create Article').tap();
  await field(page, 'Title').fill('From a phone');
  await checkbox(page, 'Law Sector').tap();
  await button(page, 'Create (Publish)').tap();
  await expect(rows(page)).toContainText('From a phone');

  await searchBox(page).fill('phone');
  await searchBox(page).press('Enter');
  await button(content(page), /^View Article/).tap();
  await expect(button(content(page), 'Edit')).toBeInViewport();
  await button(page, 'Log Out').tap();
  await expect(page).toHaveURL('/login');
});

test('on a phone a table is filtered and paged', async ({ page, api }) => {
  await api.seed('ransomlook_news', [...victims('Firm', 11, 'alpha'), ...victims('Other', 1, 'beta')]);
  await page.goto('/ransom-victims');
  await button(page, 'Next').tap();
  await expect(rows(page)).toHaveCount(2);
  await expectAccessible(page);
  await openFilter(page);
  await radio(page, 'beta').tap();
  await expect(rows(page)).toHaveText([/Other 1/]);
});
