import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from '@playwright/test';
import { news, numbered, victims } from './spec/examples.ts';
import { expectAccessible } from './support/accessibility.ts';
import { button, field, firstColumn, rows, sidebar, text } from './support/screen.ts';
import { expect, test } from './support/test.ts';

const region = (page: Page, name: string) => page.getByRole('region', { name });
const narrow = (page: Page) => field(page, 'Narrow by text');
const pageSize = (page: Page) => page.getByRole('combobox', { name: 'Rows per page' });
const newMark = (page: Page) => page.getByRole('img', { name: 'New since your last visit' });

test('text and page size serve both news sections, return to page 1 and survive a reload', async ({
  page,
  api,
}) => {
  await api.seed('cyber_news', [...news('Café', 12), { title: 'Other' }]);
  await api.seed('geo_news', [...news('Geo', 6), { title: 'Cafe closes' }]);
  await page.goto('/news?cyberPage=2&geoPage=2&rows=7');
  await expect(pageSize(page)).toHaveValue('5');
  await narrow(page).pressSequentially('CAFE');
  await expect(page).toHaveURL('/news?rows=7&q=CAFE');
  await pageSize(page).selectOption('25');

  await page.reload();
  await expect(narrow(page)).toHaveValue('CAFE');
  await expect(firstColumn(region(page, 'Cyber News'))).toHaveText(numbered('Café', 1, 12));
  await expect(firstColumn(region(page, 'Geopolitical News'))).toHaveText(['Cafe closes']);

  await button(sidebar(page), 'News').click();
  await expect(narrow(page)).toHaveValue('');
  await expect(rows(page)).toHaveCount(10);
});

test('the export holds every filtered row, not just the page', async ({ page, api }) => {
  await api.seed('travel_advice', [
    ...news('Storm', 12, 'Ministry'),
    { title: 'Storm elsewhere', source: 'Embassy' },
    { title: 'Strike', source: 'Ministry' },
  ]);
  await page.goto('/travel-advice?source=Ministry&q=storm');
  await expect(rows(page)).toHaveCount(10);
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export CSV').click()]);
  const csv = await readFile(await download.path(), 'utf8');
  expect(csv.match(/Storm \w+|Strike/g)).toEqual(numbered('Storm', 1, 12));
});

test('the charts count by week and group, and a group filters the table', async ({ page, api }) => {
  const monday = new Date();
  monday.setUTCHours(-24 * ((monday.getUTCDay() + 6) % 7), 0, 0, 0);
  const week = `Week of ${monday.toLocaleDateString('en-GB', { timeZone: 'UTC' })}`;
  await api.seed('ransomlook_news', [
    { victim: 'One', group: 'alpha', date: monday.toISOString() },
    { victim: 'Two', group: 'alpha', date: new Date(monday.getTime() - 1).toISOString() },
    { victim: 'Three', group: 'beta', date: new Date().toISOString() },
    { victim: 'Misdated', group: 'gamma', date: '2062-06-03T12:00:00Z' },
  ]);
  await page.goto('/ransom-victims');
  const latestWeek = region(page, 'Victims per Week').getByRole('img').last();
  const groups = region(page, 'Most Active Groups').getByRole('button');
  await expect(page.getByText("These are criminals' unverified claims")).toBeVisible();
  await expect(latestWeek).toHaveAccessibleName(`${week}: 2`);
  await expect(groups).toHaveText(['alpha2', 'beta1']);

  await groups.last().click();
  await expect(page).toHaveURL('/ransom-victims?group=beta');
  await expect(firstColumn(page)).toHaveText(['Three']);
  await expect(latestWeek).toHaveAccessibleName(`${week}: 1`);
  await groups.last().click();
  await expect(rows(page)).toHaveCount(4);
});

test.describe('on a new portal', () => {
  test.use({ ownServer: {} });

  test('what arrived since the last visit is marked, and Refresh brings it in', async ({ page, api }) => {
    async function visit() {
      await Promise.all([page.waitForResponse('**/visit'), page.goto('/ransom-victims')]);
    }
    await api.seed('ransomlook_news', victims('Old', 2));
    await visit();
    await expect(rows(page)).toHaveCount(2);
    await expect(newMark(page)).toHaveCount(0);

    await api.seed('ransomlook_news', [{ victim: 'Fresh' }]);
    await visit();
    await expect(rows(page).filter({ has: newMark(page) })).toHaveText([/Fresh/]);
    await api.seed('ransomlook_news', [{ victim: 'Fresher' }]);
    await button(page, 'Refresh').click();
    await expect(newMark(page)).toHaveCount(2);

    for (const [colorScheme, width] of [
      ['light', 1280],
      ['dark', 390],
    ] as const) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 844 });
      await expectAccessible(page);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    }
  });

  test('a feed says when it was updated, and which source is failing and why', async ({ page, api }) => {
    const feed =
      '<rss version="2.0"><channel><title>Wire</title><item><title>Story</title><link>https://wire.example/1</link></item></channel></rss>';
    let status = 200;
    const host = createServer((_, response) => response.writeHead(status).end(feed)).unref();
    await new Promise<void>((resolve) => host.listen(0, '127.0.0.1', resolve));
    const url = `http://127.0.0.1:${(host.address() as AddressInfo).port}/`;
    const { id } = await api.call('POST', '/api/sources', {
      name: 'Wire',
      kind: 'rss',
      url,
      collection: 'cyber_news',
    });
    await api.call('POST', `/api/sources/${id}/run`);

    await page.clock.install();
    await page.goto('/news');
    await expect(text(page, 'Updated just now')).toBeVisible();
    await page.clock.fastForward('04:05');
    await expect(text(page, 'Updated 4 minutes ago')).toBeVisible();
    await expect(button(page, 'Check sources')).toHaveCount(0);

    status = 503;
    await api.call('POST', `/api/sources/${id}/run`);
    host.close();
    for (const address of ['/news', '/']) {
      await page.goto(address);
      await expect(page.getByText(/^Wire is failing\. .*503/)).toBeVisible();
      await expect(button(page, 'Check sources')).toHaveAttribute('href', '/admin/sources');
      await expect(firstColumn(page)).toHaveText(['Story']);
    }
    await expectAccessible(page);
  });
});

test('a chosen filter is named beside the table, and cleared there', async ({ page, api }) => {
  await api.seed('ransomlook_news', [
    { victim: 'Example Mills', group: 'paper moth', date: '2031-03-04T10:00:00Z' },
    { victim: 'Example Docks', group: 'slate heron', date: '2031-03-04T09:00:00Z' },
  ]);
  await page.goto('/ransom-victims?group=paper+moth&day=2031-03-04');
  await expect(firstColumn(page)).toHaveText(['Example Mills']);
  await button(page, /^Only.*paper moth/).press('Enter');
  await expect(firstColumn(page)).toHaveText(['Example Mills', 'Example Docks']);
  await expect(page).toHaveURL('/ransom-victims?day=2031-03-04');
});
