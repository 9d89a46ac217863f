import { expectAccessible } from './support/accessibility.ts';
import { cards, choose } from './support/inbox.ts';
import { button, text } from './support/screen.ts';
import { expect, test } from './support/test.ts';

test.use({ ownServer: {} });

test('a false match is excluded, and undone at once and from the watchlist', async ({ page, api }) => {
  await api.call('POST', '/api/collections/keywords', { keyword: 'Oman' });
  const titles = ['Drills in Gulf of Oman end', 'Tanker adrift in Gulf of Oman', 'Oman closes its ports'];
  await api.seed(
    'geo_news',
    // Months apart, so that each is a story of its own.
    titles.map((title, index) => ({ id: title, title, source: 'Wire', date: `2025-0${index + 1}-15` })),
  );
  const rows = cards(page);
  const dialog = page.getByRole('dialog');

  async function exclude(): Promise<void> {
    await choose(rows.filter({ hasText: 'Drills' }), 'Never match this again');
    await expect(dialog.getByLabel('the phrase “Gulf of Oman”')).toBeChecked();
    await expect(dialog).toContainText('Withdraws 2 alerts.');
    await expectAccessible(page);
    await button(dialog, 'Never match').click();
    await expect(rows.getByRole('heading')).toHaveText(['Oman closes its ports']);
  }

  await page.goto('/alerts');
  await exclude();
  await expect(
    text(page, 'Oman no longer matches the phrase “Gulf of Oman”. 2 alerts withdrawn.'),
  ).toBeVisible();
  await button(page, 'Undo').click();
  await expect(rows).toHaveCount(3);

  await exclude();
  await page.goto('/watchlist/keywords');
  await button(page, 'Never matches (1)').click();
  await expectAccessible(page);
  await button(dialog, 'Match again: the phrase “Gulf of Oman”').click();
  await expect(text(dialog, 'Nothing is excluded any more.')).toBeVisible();
  await page.goto('/alerts');
  await expect(rows).toHaveCount(3);
});
