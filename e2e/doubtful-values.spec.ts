import { expectAccessible } from './support/accessibility.ts';
import { expect, test } from './support/test.ts';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

test('doubtful values are shown with their reasons, and whatever leaves them out says so', async ({
  page,
  api,
}) => {
  const { id } = await api.create('advisoryArticles', {
    title: 'Gateway under attack',
    context: 'Cisco ASA 9.16.4.57 ran update.pl, which called login‑portal[.]example and 203.0.113.0/24.',
  });
  await page.goto(`/advisories/view/${id}`);
  const panel = page.getByRole('region', { name: 'Mentions' });
  await expect(panel).toContainText(/Indicators 2.*IPv4 network.*Doubtful values 2/);
  await expect(panel).toContainText(/update\[\.\]pl\s*It may be the name of a file\./);
  await expectAccessible(page);

  await panel.getByRole('button', { name: 'Copy all' }).click();
  await expect(page.getByText('Copied 2 indicators. 2 doubtful values are left out.')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    'login-portal[.]example\n203[.]0[.]113[.]0/24',
  );

  await page.getByRole('button', { name: 'Export' }).click();
  await expect(page.getByRole('menuitem', { name: 'CSV' })).toContainText('2 doubtful values are left out.');
  await expect(page.getByRole('menuitem', { name: 'Markdown' })).toHaveText('Markdown');
  await page.keyboard.press('Escape');

  await page.emulateMedia({ media: 'print' });
  await page.evaluate(() => window.dispatchEvent(new Event('beforeprint')));
  await expect(page.getByRole('row', { name: '9[.]16[.]4[.]57' })).toContainText(
    'It may be a version number.',
  );
});
