import { utimes, writeFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { workbook } from '../src/server/testing/workbook.ts';
import { expectAccessible } from './support/accessibility.ts';
import { button, checkbox, field, firstColumn, radio, rows } from './support/screen.ts';
import { expect, test } from './support/test.ts';

const dialog = (page: Page) => page.getByRole('dialog');

async function pickFile(page: Page, contents: string | Uint8Array) {
  const file = { name: 'list', mimeType: 'application/octet-stream', buffer: Buffer.from(contents) };
  await page.locator('input[type=file]').setInputFiles(file);
}

for (const [colorScheme, width] of [
  ['light', 1440],
  ['dark', 390],
] as const) {
  test(`a row in doubt is shown beside the stored one, and a workbook's sheets are listed, ${colorScheme} at ${width}px`, async ({
    page,
    api,
  }) => {
    await api.seed('sites', [{ name: 'Warehouse', latitude: 53.55, longitude: 9.99 }]);
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 1400 });
    await page.goto('/watchlist');
    const headings = ['Name', 'City', 'Owner'];
    await pickFile(
      page,
      workbook({
        Europe: [headings, ['Warehouse', 'Munich', 'Ana']],
        Africa: [headings, ['Depot', 'Nairobi', 'Bo'], ['Mine', 'Nowhere at all']],
        Closed: { hidden: true, rows: [headings, ['Mill', 'Oslo']] },
      }),
    );
    await expect(checkbox(page, 'Africa')).toBeChecked();
    await expect(checkbox(page, 'Closed')).toHaveAccessibleDescription('It is hidden.');
    await expect(page.getByRole('region', { name: 'Problems' })).toContainText('Africa, row 3');
    await expect(dialog(page).getByRole('row', { name: /^Latitude/ })).toHaveText(/53\.55\s*48\.1/);
    await expect(radio(page, 'Leave it out')).toBeChecked();
    expect(await dialog(page).evaluate((frame) => frame.scrollWidth - frame.clientWidth)).toBe(0);
    await expectAccessible(page);

    await checkbox(page, 'Closed').check();
    await expect(button(page, 'Import 2 sites')).toBeVisible();
    await radio(page, 'Update the stored site').check();
    await button(page, 'Import 3 sites').click();
    await expect(firstColumn(page)).toHaveText(['Depot', 'Mill', 'Warehouse']);
    expect((await api.list('sites'))[2]).toMatchObject({ latitude: expect.closeTo(48.1, 0) });
  });
}

test('other columns are shown, searched and edited', async ({ page, api }) => {
  await page.goto('/watchlist/suppliers');
  await pickFile(page, 'Name,Class,Owner,Supplies\nAlder,1,Ana,Bearings\nBirch,2,Bo,Paper\n');
  await button(page, 'Import 2 suppliers').click();
  await expect(dialog(page)).toBeHidden();
  await page.getByLabel('Narrow by text').fill('bearings');
  await expect(rows(page)).toHaveText([/Alder.*Owner.*Ana/]);

  await button(page, 'Edit Alder').click();
  await field(page, 'Owner').fill('Cy');
  await field(page, 'Class').clear();
  await expectAccessible(page);
  await button(page, 'Save').click();
  await expect(rows(page)).toContainText('Cy');
  expect((await api.list('suppliers'))[0]?.extra).toEqual({ Owner: 'Cy', Supplies: 'Bearings' });
});

test('a supplier that is added again is pointed out', async ({ page, api }) => {
  await api.seed('suppliers', [{ name: 'Acme Ltd' }]);
  await page.goto('/watchlist/suppliers');
  await button(page, 'Add supplier').click();
  await field(page, 'Name').fill('ACME Limited');
  await button(page, 'Save').click();
  await expect(page.getByText('“Acme Ltd” is already watched')).toBeVisible();
});

test('a file that is saved again during its preview says so, and can be chosen again', async ({
  page,
  problems,
}, info) => {
  problems.allow(/ERR_UPLOAD_FILE_CHANGED/);
  const path = info.outputPath('suppliers.csv');
  await writeFile(path, 'Name\nAlder\n');
  await utimes(path, 1e9, 1e9);
  await page.goto('/watchlist/suppliers');
  await page.locator('input[type=file]').setInputFiles(path);
  await expect(button(page, 'Import 1 supplier')).toBeVisible();

  await writeFile(path, 'Name\nAlder\nBirch\n');
  await button(page, 'Import 1 supplier').click();
  await expect(dialog(page).getByRole('alert')).toContainText('The file has changed');
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'Choose it again').click(),
  ]);
  await chooser.setFiles(path);
  await button(page, 'Import 2 suppliers').click();
  await expect(firstColumn(page)).toHaveText(['Alder', 'Birch']);
});
