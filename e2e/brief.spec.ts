import { spawnSync } from 'node:child_process';
import { button, content, text } from './support/screen.ts';
import { expect, test } from './support/test.ts';

test('the day and the period live in the address', async ({ page, api }) => {
  await api.seed('geo_news', [
    { title: 'Dock strike closes Port Averly', source: 'Wire', date: '2025-03-10T09:00:00Z' },
    { title: 'Port Averly closed by dock strike', source: 'Review', date: '2025-03-10T08:00:00Z' },
    { title: 'Wheat prices climb', source: 'Wire', date: '2025-03-09T09:00:00Z' },
  ]);
  const stories = page.getByRole('region', { name: 'Top geo-political stories' }).getByRole('listitem');
  await page.goto('/brief?date=nonsense');
  await expect(stories).toHaveText(['None.']);
  await page.getByLabel('Last day (UTC)').fill('2025-03-10');
  await expect(stories).toHaveText([/Dock strike closes Port Averly2 outlets · Wire, Review/]);
  await expect(text(content(page), 'TLP:CLEAR')).toBeVisible();

  await page.getByLabel('Last day (UTC)').press('Backspace');
  await expect(page).toHaveURL('/brief?date=2025-03-10');
  await expect(page).toHaveTitle(/^Daily Brief: 10\/03\/2025/);

  await button(page, 'Earlier').click();
  await expect(stories).toHaveText([/Wheat/]);
  await button(page, 'Later').click();
  await page.getByLabel('Period').selectOption('week');
  await expect(page).toHaveURL('/brief?date=2025-03-10&period=week');
  await page.reload();
  await expect(stories).toHaveText([/Dock strike/, /Wheat/]);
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
