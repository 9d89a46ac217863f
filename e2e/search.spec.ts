import { expectAccessible } from './support/accessibility.ts';
import { button, content, searchBox, text } from './support/screen.ts';
import { expect, test } from './support/test.ts';

const region = (page, name) => page.getByRole('region', { name, exact: true });

test('a hit shows where it matched, and further results stand apart and open their items', async ({
  page,
  api,
}) => {
  const date = new Date().toISOString();
  await api.seed('advisoryArticles', [
    { title: 'Exact', recommendations: 'Block <b>Grey Héron</b> today.' },
    { id: 'apart', title: 'Apart', context: 'A heron, and a grey one' },
  ]);
  await api.seed(
    'cyber_news',
    Array.from({ length: 7 }, (_, n) => ({ title: `Grey Heron ${n}`, date, link: 'https://news.example/a' })),
  );
  await api.seed('ransomlook_news', [{ victim: 'Grey Heron Ltd', group: 'example', date }]);
  await api.seed('scraped_events', [
    { id: 'fire', title: 'Grey Heron fire', event_date: date, latitude: 1, longitude: 1 },
  ]);

  await page.goto('/search?q=grey heron');
  const card = content(page).getByRole('article');
  await expect(text(page, '1 article contains "grey heron"')).toBeVisible();
  await expect(card).toContainText('Match in Recommendations:');
  await expect(card.locator('mark')).toHaveText('Grey Héron');
  await expect(button(region(page, 'With all the words'), 'Apart')).toHaveAttribute(
    'href',
    '/advisories/view/apart',
  );
  await expect(button(region(page, 'Map events'), 'Grey Heron fire')).toHaveAttribute('href', '/?event=fire');

  const news = region(page, 'Cyber news');
  await expect(news.getByRole('link')).toHaveCount(5);
  await button(news, 'Show more').press('Enter');
  await expect(news.getByRole('link')).toHaveCount(7);

  await page.setViewportSize({ width: 390, height: 800 });
  for (const scheme of ['light', 'dark']) {
    await page
      .locator('html')
      .evaluate((html, name) => html.setAttribute('data-mantine-color-scheme', name), scheme);
    await expectAccessible(page);
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);

  await button(page, 'Grey Heron Ltd').click();
  await expect(page.getByRole('row', { name: /Grey Heron Ltd/ })).toBeVisible();
  await page.goBack();
  await expect(news.getByRole('link')).toHaveCount(7);
});

test('a slip gets a suggestion, and a country its page, by keyboard', async ({ page, api }) => {
  await api.seed('advisoryArticles', [{ title: 'Gateway flaw' }]);
  await page.goto('/search?q=gatewey');
  await expect(text(page, 'No results found for "gatewey"')).toBeVisible();
  await page.getByText('Did you mean').getByRole('link').press('Enter');
  await expect(content(page).getByRole('article')).toContainText('Gateway flaw');

  await page.keyboard.press('/');
  await expect(searchBox(page)).toBeFocused();
  await page.keyboard.type('Japan\n');
  await button(region(page, 'Countries'), 'Japan').press('Enter');
  await expect(page).toHaveURL('/countries/JP');
});
