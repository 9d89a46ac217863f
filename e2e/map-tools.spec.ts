import type { Page } from '@playwright/test';
import { expectAccessible } from './support/accessibility.ts';
import { signIn } from './support/api.ts';
import { button, text } from './support/screen.ts';
import { expect, test } from './support/test.ts';

const map = (page: Page) => page.getByRole('region', { name: 'Incident map' });
const markers = (page: Page) => page.locator('.event-marker');
const popup = (page: Page) => page.getByRole('dialog', { name: 'Event details' });
const list = (page: Page) => page.getByRole('region', { name: 'Events in view' });
const form = (page: Page) => page.getByRole('form');
const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString();

const fire = { category: 'Fire', latitude: 20 };
const EVENTS = [
  { ...fire, id: 'small', title: 'Small', longitude: 0, level: 'minor', event_date: daysAgo(0.5) },
  { ...fire, id: 'large', title: 'Large', longitude: 10, level: 'severe', event_date: daysAgo(2) },
  { ...fire, id: 'old', title: 'Old', longitude: 70, level: 'extreme', event_date: daysAgo(20) },
];

test.use({ reducedMotion: 'reduce' });

test('time, severity and categories filter together, close the popup and survive a reload', async ({
  page,
  api,
}) => {
  await api.seed('scraped_events', EVENTS);
  await page.goto('/?days=2&level=bad&category=Meteor');
  await expect(markers(page)).toHaveCount(3);
  await markers(page).first().click();
  await page.getByLabel('Time window').selectOption('Last 7 days');
  await expect(markers(page)).toHaveCount(2);
  await expect(popup(page)).toBeHidden();
  await page.getByLabel('Lowest severity').selectOption('Severe or worse');
  await button(page, 'Fire').click();
  await expect(page).toHaveURL('/?days=7&level=severe&category=Fire');

  await page.reload();
  await expect(markers(page)).toHaveAccessibleName('Fire: Large');
  await button(page, 'Fire').click();
  await expect(page).toHaveURL(/category=none/);
  await page.reload();
  await expect(text(page, 'Showing 0 events')).toBeVisible();
});

test('the list follows the view, most severe first, and opens a popup by keyboard', async ({ page, api }) => {
  await api.seed('scraped_events', EVENTS);
  await page.goto('/');
  await button(page, 'Events in view').click();
  await expect(list(page).getByRole('listitem')).toHaveText([/^OldExtreme/, /^LargeSevere/, /^SmallMinor/]);
  for (const _ of [1, 2]) await button(page, 'Zoom in').click();
  await expect(list(page).getByRole('listitem')).toHaveText([/^Large/, /^Small/]);

  const entry = list(page).getByRole('button', { name: /Large/ });
  await entry.press('Enter');
  await expect(popup(page).getByRole('heading')).toHaveText('Large');
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(entry).toBeFocused();
});

test("an event's popup names all its countries", async ({ page, api }) => {
  const drought = { title: 'Drought', latitude: 7, longitude: 41, countries: ['ET', 'KE', 'SO'] };
  await api.seed('scraped_events', [{ id: 'dry', ...drought }]);
  await page.goto('/?event=dry');
  await expect(popup(page)).toContainText('CountriesEthiopia, Kenya, Somalia');
});

test('a link opens its event whatever the filters, with its level, standing and credits', async ({
  page,
  api,
}) => {
  const credits = ['One', 'Two'].map((source) => ({ source, link: `https://alerts.example/${source}` }));
  const facts = { severity: 'Orange alert', level: 'severe', ended: true, unverified: true, credits };
  await api.seed('scraped_events', [{ id: 'a/b', title: 'Tremor', latitude: 36, longitude: 138, ...facts }]);
  await page.goto('/?category=Fire&event=a%2Fb');
  for (const words of ['Orange alert Severe', 'Japan', 'Ended', 'Unverified', 'Source: One', 'Source: Two']) {
    await expect(text(popup(page), words)).toBeVisible();
  }
  await expect(popup(page).getByRole('link').last()).toHaveAttribute('href', 'https://alerts.example/Two');
  await expect(markers(page)).toBeInViewport();
  await expect(button(page, 'Correct')).toHaveCount(0);
  await page.keyboard.press('Escape');
  await expect(page).toHaveURL('/?category=Fire');

  await page.goto('/?event=gone');
  await expect(text(page, 'The linked event is no longer on the map.')).toBeVisible();
});

test('a report is placed by a click, outlives an error, and is corrected and withdrawn', async ({
  page,
  api,
  network,
}) => {
  await page.goto('/');
  await button(page, 'Report an event').click();
  await page.keyboard.type('Road closed');
  await form(page).getByLabel('Category').selectOption('Traffic incident');
  await form(page).getByLabel('Date and time').fill('2025-06-01T23:30');
  await map(page).click();
  await expect(form(page).getByLabel('Latitude')).toHaveValue(/^(19|20)\./);

  const recover = await network.fail(/\/events\/reports/, 'POST');
  await button(page, 'Add to the map').click();
  await expect(page.getByRole('alert')).toContainText('Failed to save the report.');
  await expectAccessible(page);
  recover();
  await button(page, 'Add to the map').click();
  await expect(popup(page)).toContainText('Road closed');
  await expect(popup(page)).toContainText('01/06/2025 23:30 UTC');
  await expect(popup(page)).toContainText('Reported byadmin@example.test');
  await expect(popup(page)).toBeFocused();

  await button(page, 'Correct').click();
  await form(page).getByLabel('Latitude').fill('48.85');
  await form(page).getByLabel('Longitude').fill('2.35');
  await button(page, 'Save correction').click();
  await expect(popup(page)).toContainText('CountryFrance');
  await expect(popup(page)).toContainText('Corrected by');
  expect(await api.list('scraped_events')).toMatchObject([
    {
      title: 'Road closed',
      category: 'Traffic incident',
      latitude: 48.85,
      event_date: '2025-06-01T23:30:00.000Z',
    },
  ]);

  await button(page, 'Withdraw').dblclick();
  await button(page, 'Withdraw for good?').click();
  await expect(markers(page)).toHaveCount(0);
  expect(await api.list('scraped_events')).toEqual([]);
});

test.describe('correcting the title of a report', () => {
  test.use({ hasTouch: true });

  for (const [way, choose] of Object.entries({
    mouse: (correct) => correct.click(),
    touch: (correct) => correct.tap(),
    keyboard: (correct) => correct.press('Enter'),
  })) {
    test(`by ${way} changes nothing else`, async ({ page, api }) => {
      const place = { latitude: 48.85, longitude: 2.35, event_date: '2025-06-01T23:30:00Z' };
      const { id } = await api.call('POST', '/api/events/reports', { ...EVENTS[0], ...place });
      const [before] = await api.list('scraped_events');
      await page.goto(`/?event=${id}`);
      await choose(button(page, 'Correct'));
      await form(page).getByLabel('Title').fill('Corrected title');
      await button(page, 'Save correction').click();
      await expect(popup(page)).toContainText('Corrected title');
      const { version: _, ...unchanged } = before;
      expect(await api.list('scraped_events')).toMatchObject([{ ...unchanged, title: 'Corrected title' }]);
    });
  }
});

test.describe('an ordinary user', () => {
  test.use({ ownServer: {}, signedIn: false });

  test("may correct another's report, but not withdraw it", async ({ page, api, server }) => {
    const analyst = { email: 'analyst@example.test', password: 'another long password' };
    await server.command(['user', 'add', analyst.email], `${analyst.password}\n`);
    await signIn(page.request, server.url, analyst);
    const { id } = await api.call('POST', '/api/events/reports', EVENTS[0]);
    await page.goto(`/?event=${id}`);
    await button(page, 'Correct').click();
    await form(page).getByLabel('It has ended').check();
    await button(page, 'Save correction').click();
    await expect(popup(page)).toContainText('Reported byadmin@example.testCorrected byanalyst@example.test');
    await expect(text(popup(page), 'Ended')).toBeVisible();
    await expect(button(page, 'Withdraw')).toHaveCount(0);
  });
});

test('the list and the form fit a phone in the dark theme', async ({ page, api }) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize({ width: 390, height: 844 });
  await api.seed(
    'scraped_events',
    EVENTS.map((event, n) => ({ ...event, longitude: 25 * n })),
  );
  await page.goto('/');
  for (const name of ['Events in view', 'Report an event']) {
    await button(page, name).click();
    await expectAccessible(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  }
});
