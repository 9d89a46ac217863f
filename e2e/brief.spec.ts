import { spawnSync } from 'node:child_process';
import { expectAccessible } from './support/accessibility.ts';
import { button, content, firstColumn, rows, text } from './support/screen.ts';
import { expect, test } from './support/test.ts';

const day = (offset) => new Date(Date.now() + offset * 86_400_000).toISOString().slice(0, 10);
const region = (page, name) => page.getByRole('region', { name, exact: true });

test('the day and the period live in the address', async ({ page, api }) => {
  const [{ id }] = await api.seed('geo_news', [
    { title: 'Dock strike closes Port Averly', source: 'Wire', date: '2025-03-10T09:00:00Z' },
    { title: 'Port Averly closed by dock strike', source: 'Review', date: '2025-03-10T08:00:00Z' },
  ]);
  const arrival = String((await api.get('geo_news', id)).arrivedAt).slice(0, 10);
  const stories = region(page, 'Top geo-political stories').getByRole('listitem');
  await page.goto('/brief?date=nonsense');
  await expect(stories).toHaveText([/Port Averly\s*2 outlets · Wire, Review · Dated 10\/03\/2025/]);
  await expect(text(content(page), 'TLP:CLEAR')).toBeVisible();
  await page.getByLabel('Last day (UTC)').fill('2025-03-10');
  await expect(stories).toHaveText(['None.']);

  await page.getByLabel('Last day (UTC)').press('Backspace');
  await expect(page).toHaveURL('/brief?date=2025-03-10');
  await expect(page).toHaveTitle(/^Daily Brief: 10\/03\/2025/);

  await button(page, 'Earlier').click();
  await expect(page).toHaveURL('/brief?date=2025-03-09');
  await button(page, 'Later').click();
  await page.getByLabel('Period').selectOption('week');
  await expect(page).toHaveURL('/brief?date=2025-03-10&period=week');
  await page.goto(`/brief?date=${arrival}&period=week`);
  await expect(stories).toHaveText([/Dock strike/]);
});

test("a mail's link opens its own span, and the controls go on from there", async ({ page }) => {
  await page.goto('/brief?span=2025-03-09T07:00:00Z/2025-03-10T07:00:00Z');
  await expect(content(page)).toContainText('From 09/03/2025 07:00 UTC to 10/03/2025 07:00 UTC');
  await button(page, 'Earlier').click();
  await expect(page).toHaveURL('/brief?date=2025-03-09');
});

test('a count opens a screen with just those items, which can show all again', async ({ page, api }) => {
  await api.seed('ransomlook_news', [
    { victim: 'One', group: 'moth', date: day(-9) },
    { victim: 'Two', group: 'moth', date: day(-10) },
    { victim: 'Three', group: 'wasp' },
  ]);
  await page.goto('/brief');
  await expect(button(page, '3 victims')).toBeVisible();
  await expectAccessible(page);
  await api.seed('ransomlook_news', [{ victim: 'Since', group: 'moth', date: day(0) }]);

  await button(page, 'moth: 2 claimed').click();
  await expect(firstColumn(page)).toHaveText(['One', 'Two']);
  await expect(content(page)).toContainText('Only claims that arrived from');
  await expectAccessible(page);
  await button(page, 'Show all').click();
  await expect(firstColumn(page)).toHaveText(['Since', 'One', 'Two']);
});

test('the count of advice changes opens the changes alone', async ({ page, api }) => {
  await api.seed('travel_advice', [
    { title: 'Raised', adviceChange: { from: 2, to: 4 } },
    { title: 'Reworded' },
  ]);
  await page.goto('/brief');
  await button(region(page, 'Travel advice changes'), '1').click();
  await expect(rows(page)).toHaveText([/Raised/]);
});

test("a past day's count of alerts opens those that were raised by then", async ({ page, api }) => {
  await api.create('suppliers', { name: 'Acme' });
  await api.seed('ransomlook_news', [{ victim: 'Acme' }]);
  const [{ raisedAt }] = (await api.call('GET', '/api/collections/alerts')).items;
  await page.goto(`/brief?span=${day(-1)}T00:00:00Z/${new Date(Date.parse(raisedAt) + 1).toISOString()}`);
  const count = button(region(page, 'Open alerts'), '1');
  await expect(count).toBeVisible();
  await api.seed('ransomlook_news', [{ victim: 'Acme Ltd' }]);
  await count.click();
  await expect(content(page)).toContainText('Raised before');
  await expect(content(page).getByRole('list', { name: 'Alerts' }).locator('> li')).toHaveCount(1);
});

test('it prints under the highest marking that it holds', async ({ page, api }) => {
  await api.create('advisoryArticles', { title: 'Inquiry', draft: false, tlp: 'RED' });
  await page.goto('/brief');
  await expect(button(page, 'Inquiry')).toBeVisible();
  const input = await page.pdf({ format: 'A4' });
  const { stdout, error } = spawnSync('pdftotext', ['-', '-'], { input, encoding: 'utf8' });
  test.skip(error !== undefined, 'Reading the printed pages needs pdftotext, from poppler-utils.');
  expect(stdout).toContain('Inquiry');
  expect(stdout).not.toContain('Earlier');
  // In the top and bottom margins, beside the dates, and on the article.
  expect(stdout.match(/TLP:RED/g)).toHaveLength(4);
});
