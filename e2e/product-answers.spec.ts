import { kevFile } from '#server/sources/fixtures/reference-files.ts';
import { expectAccessible } from './support/accessibility.ts';
import { test } from './support/publisher.ts';
import { button, field, firstColumn, rows, text } from './support/screen.ts';
import { expect } from './support/test.ts';

// The catalogue outlives a test, so this one has a server to itself.
test.use({ ownServer: {} });

const CATALOGUE = kevFile(
  { cveID: 'CVE-2099-0001' },
  { cveID: 'CVE-2099-0002', product: 'Gateway Mobile' },
  { cveID: 'CVE-2099-0003', vendorProject: 'Ledgerwick', product: 'Transfer', vulnerabilityName: '' },
);

test('a product that matches nothing shows it in the list, the form and an import', async ({
  page,
  api,
  publish,
}) => {
  test.slow();
  await api.create('products', { vendor: 'Corvane Inc.', name: 'Gateway 7.2 (x64)' });
  await api.create('products', { vendor: 'Ledgerwick', name: 'File mover' });
  await page.goto('/watchlist/products');
  await expect(page.getByRole('note')).toContainText('has not been collected yet');
  await expect(rows(page).first()).toContainText('No catalogue yet');

  const source = await api.call('POST', '/api/sources', {
    kind: 'kev',
    name: 'Flaws',
    url: publish('/kev', CATALOGUE),
  });
  await api.call('POST', `/api/sources/${source.id}/run`);
  await page.reload();
  await expect(rows(page).first()).toContainText('1 strong1 possibleCorvane: Gateway and 1 more');
  await expect(page.getByRole('note')).toContainText('1 product matches no entry');
  await text(page, 'No entry').click();
  await text(rows(page).first(), '1 possible').first().click();
  await expectAccessible(page);
  await button(page, 'Show only these').click();
  await expect(firstColumn(page)).toHaveText(['File mover']);
  await button(page, 'Add the name Ledgerwick Transfer').click();
  await expect(text(page, 'Every product matches an entry.')).toBeVisible();
  expect((await api.call('GET', '/api/collections/alerts?watchCollection=products')).total).toBe(3);

  const dialog = page.getByRole('dialog');
  await button(page, 'Add product').click();
  await field(dialog, 'Vendor').fill('Corvane');
  await field(dialog, 'Product').fill('Edge box 400');
  await expect(text(dialog, 'No entry')).toBeVisible();
  await button(dialog, 'Add the name Corvane Gateway').click();
  await expect(field(dialog, 'Other names')).toHaveValue('Corvane Gateway');
  await expect(dialog.getByRole('list', { name: 'Catalogue entries' })).toContainText(
    'Corvane: Gateway1 strong',
  );
  await button(dialog, 'Save').click();
  await expect(dialog).toBeHidden();

  const others = Array.from({ length: 30 }, (_, at) => `Tarn,Planner ${at}`);
  const buffer = Buffer.from(['Vendor,Product', 'Ledgerwick,Transfer 2099', ...others].join('\n'));
  await page.locator('input[type=file]').setInputFiles({ name: 'list.csv', mimeType: 'text/csv', buffer });
  await expect(dialog.getByRole('note')).toContainText('30 products match no entry');
  await expect(rows(dialog).first()).toContainText('1 strongLedgerwick: Transfer');
});
