import type { Locator, Page } from '@playwright/test';
import { news } from './spec/examples.ts';
import { expectAccessible } from './support/accessibility.ts';
import { test } from './support/publisher.ts';
import { button, field, firstColumn, radio, rows, text } from './support/screen.ts';
import { expect } from './support/test.ts';

test.use({ ownServer: {} });

const newMarks = (scope: Page | Locator) => scope.getByRole('img', { name: 'New since your last visit' });
const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString();
const feed = (items: string) => `<rss version="2.0"><channel><title>Wire</title>${items}</channel></rss>`;
const STORY = '<item><title>Story</title><link>https://wire.example/1</link></item>';
const WIRE = { name: 'Wire', kind: 'rss', collection: 'cyber_news' };

test('new rows are counted and stay marked until cleared, and only those asked for are', async ({
  page,
  api,
}) => {
  await api.seed('cyber_news', [{ title: 'Old', date: daysAgo(0) }]);
  await Promise.all([page.waitForResponse('**/cyber_news/visit'), page.goto('/news')]);
  await api.seed('cyber_news', [...news('Wire', 7, 'Wire'), { title: 'Undated', source: 'Desk' }]);
  const cyber = page.getByRole('region', { name: 'Cyber News' });

  for (const address of ['/', '/news', '/news']) {
    await page.goto(address);
    await expect(text(page, '8 new')).toBeVisible();
    await expect(newMarks(page)).toHaveCount(4);
  }
  await expectAccessible(page);

  await cyber.getByRole('switch', { name: 'Only new' }).click();
  await expect(newMarks(cyber)).toHaveCount(5);
  await button(cyber, 'Mark 5 shown as seen').dblclick({ delay: 60 });
  await expect(firstColumn(cyber)).toHaveText(['Wire 6', 'Wire 7', 'Undated']);

  await page.goto('/news?source=Wire');
  await expect(text(cyber, '2 new')).toBeVisible();
  await api.seed('cyber_news', [{ title: 'Late', source: 'Wire' }]);
  await button(cyber, 'Mark all 2 as seen').click();
  await expect(text(cyber, '1 new')).toBeVisible();
  await page.goto('/news?new=true');
  await expect(firstColumn(cyber)).toHaveText(['Undated', 'Late']);
});

test('a feed whose source has gone empty warns, and credits everyone whose items it shows', async ({
  page,
  api,
  publish,
}) => {
  const { id } = await api.call('POST', '/api/sources', { ...WIRE, url: publish('/feed', feed(STORY)) });
  await api.call('POST', `/api/sources/${id}/run`);
  publish('/feed', feed(''));
  await api.call('POST', `/api/sources/${id}/run`);
  await api.seed('cyber_news', [{ title: 'Pushed', source: 'Example CERT' }]);

  await page.goto('/');
  await expect(text(page, 'Wire is empty. It used to list items, and now lists none.')).toBeVisible();
  await expect(text(page, 'Collected from Wire · Example CERT')).toBeVisible();
});

test('an address that is there already is warned of before it is added, even behind a home page', async ({
  page,
  api,
  publish,
}) => {
  const url = publish('/feed', feed(STORY));
  const home = publish(
    '/',
    '<!doctype html><html><head><link rel="alternate" type="application/rss+xml" href="/feed"></head></html>',
  );
  await api.call('POST', '/api/sources', { ...WIRE, url });
  const warning = text(page, 'This address is also collected as Wire.');

  await page.goto('/admin/sources/add');
  await field(page, 'Name').fill('Second desk');
  await field(page, 'Address').fill(`${url}/`);
  await expect(warning).toBeVisible();
  await field(page, 'Address').fill(home);
  await expect(warning).toBeHidden();
  await button(page, 'Add source').click();
  await expect(warning).toBeVisible();
  expect((await api.call('GET', '/api/sources')).total).toBe(1);

  await button(page, 'Add source').click();
  await expect(page.getByRole('heading', { name: 'Second desk' })).toBeVisible();
  await page.goto('/admin/sources?find=desk+cyber+second');
  await expect(radio(page, 'All (2)')).toBeChecked();
  await expect(rows(page)).toHaveText([/Second desk.*also collected as Wire/]);
});

test('the time window shows what was active in it', async ({ page, api }) => {
  const storm = { category: 'Weather', latitude: 20 };
  await api.seed('scraped_events', [
    { ...storm, title: 'Raging', longitude: 0, event_date: daysAgo(6), endsAt: daysAgo(-1) },
    { ...storm, title: 'Over', longitude: 30, event_date: daysAgo(6), endsAt: daysAgo(2) },
    { ...storm, title: 'Forecast', longitude: 60, event_date: daysAgo(-2) },
  ]);
  await page.goto('/?days=1');
  await expect(page.locator('.event-marker')).toHaveAccessibleName('Weather: Raging');
});

test('a site and an event on the same spot can both be seen and opened', async ({ page, api }) => {
  const spot = { latitude: 20, longitude: 10 };
  await api.seed('sites', [{ ...spot, name: 'Example depot' }]);
  await api.seed('scraped_events', [{ ...spot, title: 'Depot fire', category: 'Fire' }]);
  await page.goto('/');

  await page.getByRole('button', { name: 'Fire: Depot fire' }).click();
  await expect(page.getByRole('dialog').getByRole('heading')).toHaveText('Depot fire');
  await page.reload();
  await expect(page.locator('.event-marker')).toBeVisible();
  await page.getByTitle('Example depot').click();
  await expect(page.getByRole('dialog').getByRole('heading')).toHaveText('Example depot');
});
