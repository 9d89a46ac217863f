import { expectAccessible } from './support/accessibility.ts';
import { button, openAdminPage, rows } from './support/screen.ts';
import { expect, test } from './support/test.ts';

test.use({ ownServer: {} });

const ADVISORIES = {
  old1: {
    title: 'Patch the example gateway',
    draft: false,
    createdAt: { _seconds: 1740819600, _nanoseconds: 0 },
  },
  old2: { title: { text: 'Not a line of text' } },
};
const FILE = {
  name: 'export.json',
  mimeType: 'application/json',
  buffer: Buffer.from(JSON.stringify(ADVISORIES)),
};

test('an admin checks an export, names its collection and imports it, and old links work', async ({
  page,
  problems,
}) => {
  problems.allow(/400/);
  await page.goto('/');
  await openAdminPage(page, 'Moving In');
  await expect(button(page, 'Choose a JSON export')).toBeVisible();
  await page.locator('input[type=file]').setInputFiles(FILE);
  await expect(page.getByText(/Say which it holds/)).toBeVisible();

  await page.getByRole('combobox', { name: 'Collection' }).selectOption('advisoryArticles');
  await expect(page.getByText('export.json has 1 new document.')).toBeVisible();
  await expect(rows(page.getByRole('table', { name: 'Problems' }))).toContainText([
    'advisoryArticles/old2: title',
  ]);
  await expectAccessible(page);

  await button(page, 'Import 1 new document').click();
  await expect(page.getByText('Imported 1 new document from export.json.')).toBeVisible();
  await page.locator('input[type=file]').setInputFiles(FILE);
  await expect(page.getByText('export.json has 0 new documents.')).toBeVisible();

  await page.goto('/advisories/view/old1');
  await expect(page.getByRole('heading', { name: 'Patch the example gateway' })).toBeVisible();
});
