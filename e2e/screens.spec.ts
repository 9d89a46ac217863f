import type { Page } from '@playwright/test';
import { expectAccessible } from './support/accessibility.ts';
import { test } from './support/publisher.ts';
import { button, content, logIn, rows, searchBox, sidebar } from './support/screen.ts';
import { expect } from './support/test.ts';

const LONG = `ثغرة خطيرة ${'0123456789abcdef'.repeat(4)}`;
const LEG = { place: 'Lima', latitude: -12, longitude: -77, from: '2031-03-04', to: '2031-03-06' };

const expectTitle = (page: Page, title: string) => expect(page).toHaveTitle(`${title} · Watchfloor`);

/** Visits each address, which is paired with its title. spec/every-screen.spec.ts has the other screens. */
async function expectSoundOnPhone(page: Page, screens: [string, string][]): Promise<void> {
  await page.setViewportSize({ width: 390, height: 844 });
  for (const [address, title] of screens) {
    await page.goto(address);
    await expectTitle(page, title);
    await expect(content(page).getByText(/^Loading/)).toHaveCount(0);
    await expectAccessible(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), address).toBeLessThanOrEqual(390);
  }
}

test('the watchlist and travel screens have their own titles, pass axe and fit a phone', async ({
  page,
  api,
}) => {
  const trip = await api.create('trips', { traveller: LONG, legs: [LEG] });
  const tripIssue = await api.call('POST', `/api/trips/${trip.id}/brief`, {
    approvedBy: LONG,
    conditions: LONG,
  });
  await api.call('POST', '/api/collections/suppliers', { name: LONG });
  await expectSoundOnPhone(page, [
    ['/watchlist/suppliers', 'Watchlist: Suppliers'],
    ['/watchlist/trips', 'Watchlist: Trips'],
    [`/trips/${trip.id}/brief`, `Trip Brief: ${LONG}`],
    [`/trip-briefs/${tripIssue.id}`, `Trip Brief: ${LONG}: issue 1`],
    ['/trip-briefs', 'Issued Trip Briefs'],
    ['/countries/PE', 'Peru'],
    ['/briefs', 'Briefs'],
  ]);
});

test("history, the trash and a user's notifications have their own titles, pass axe and fit a phone", async ({
  page,
  api,
}) => {
  const { id } = await api.create('advisoryArticles', { title: LONG, draft: false });
  await expectSoundOnPhone(page, [
    [`/advisories/view/${id}/history`, `History: ${LONG}`],
    ['/trash', 'Trash'],
    ['/notifications', 'Notifications'],
  ]);
});

test.describe('on a new portal', () => {
  test.use({ ownServer: {} });

  test('the admin screens have their own titles, pass axe and fit a phone', async ({ page, api }) => {
    const { id } = await api.call('POST', '/api/sources', { name: LONG, kind: 'usgs', url: null });
    await expectSoundOnPhone(page, [
      [`/admin/sources/${id}`, LONG],
      [`/admin/sources/${id}/edit`, `Edit Source: ${LONG}`],
      ['/admin/sources/import', 'Import OPML'],
      ['/admin/channels', 'Channels'],
      ['/admin/moving-in', 'Moving In'],
    ]);
  });

  test("a failing source's warning shows above the map", async ({ page, api, publish }) => {
    const url = publish('/quakes', 503);
    const { id } = await api.call('POST', '/api/sources', { name: 'Quakes', kind: 'usgs', url });
    await api.call('POST', `/api/sources/${id}/run`);

    await page.setViewportSize({ width: 390, height: 600 });
    await page.goto('/');
    await expect(page.locator('.leaflet-container')).toBeVisible();
    await expect(page.getByText(/^Quakes is failing/).first()).toBeInViewport();
  });
});

test('Back retraces the screens, and keeps what each was narrowed to', async ({ page, api }) => {
  await api.create('advisoryArticles', { title: 'Harbour closed', draft: false });
  await page.goto('/watchlist');
  await button(content(page), /^Suppliers/).click();
  await expectTitle(page, 'Watchlist: Suppliers');
  await button(sidebar(page), /^Alerts/).click();
  await expectTitle(page, 'Alerts');
  await page.getByLabel('Level').selectOption('extreme');
  await searchBox(page).fill('harbour');
  await searchBox(page).press('Enter');
  await button(page, 'View Article →').click();
  await expectTitle(page, 'Harbour closed');

  await page.goBack();
  await expectTitle(page, 'Search Results: harbour');
  await page.goBack();
  await expect(page.getByLabel('Level')).toHaveValue('extreme');
  await page.goBack();
  await expectTitle(page, 'Watchlist: Suppliers');
  await page.goBack();
  await expectTitle(page, 'Watchlist: Sites');
});

test('a right-to-left source leaves the date beside it in order', async ({ page, api }) => {
  await api.seed('cyber_news', [{ title: 'Harbour closed', source: 'مصدر', date: '2031-03-04T10:00:00Z' }]);
  await page.goto('/search?q=harbour');
  const source = await content(page).getByText('مصدر').boundingBox();
  const date = await content(page).getByText('04/03/2031').boundingBox();
  expect(Number(date?.x)).toBeGreaterThan(Number(source?.x));
});

test.describe('a list that is taller than the window', () => {
  test.use({ ownServer: {} });

  test('turns its page to the top, and Back returns to where it was scrolled', async ({ page, api }) => {
    await api.seed(
      'keywords',
      Array.from({ length: 60 }, (_, index) => ({ keyword: `word ${index}` })),
    );
    await page.goto('/watchlist/keywords');
    await button(page, 'Next').click();
    await expect(page).toHaveURL(/page=2/);
    await expect(rows(page).first()).toBeInViewport();

    await button(rows(page).last(), 'Alerts').click();
    await expectTitle(page, 'Alerts');
    await page.goBack();
    await expect(rows(page).last()).toBeInViewport();
  });
});

test('a screen whose code is slow to come shows progress meanwhile', async ({ page }) => {
  await page.goto('/notifications');
  await expect(button(page, 'Save notifications')).toBeVisible();
  await expect(page.locator('[data-progress]')).toBeHidden();
  const held = page.waitForRequest(/desk-page/);
  await page.route(/desk-page/, () => {});
  await button(sidebar(page), 'Desk').click();
  await held;
  await expect(page.locator('[data-progress]')).toBeVisible();
});

test('a screen whose code is gone, as after an upgrade, says so and can be tried again', async ({
  page,
  problems,
}) => {
  problems.allow(/Failed to (load resource|fetch dynamically)|Unable to preload/);
  await page.goto('/notifications');
  await page.route(/desk-page/, (route) => route.fulfill({ status: 404 }));
  await button(sidebar(page), 'Desk').click();
  await expectTitle(page, 'Something Went Wrong');
  await page.unroute(/desk-page/);
  await button(page, 'Try again').click();
  await expectTitle(page, 'Desk');
});

test('a refused login leaves the keyboard on its button', async ({ page, problems }) => {
  problems.allow(/status of 401|Incorrect password/);
  await page.context().clearCookies();
  await page.goto('/login');
  await logIn(page, { email: 'nobody@example.test', password: 'not the password' });
  await expect(page.getByRole('alert')).toBeVisible();
  await expect(button(page, 'Login')).toBeFocused();
});
