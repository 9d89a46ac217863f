import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { expectAccessible } from './support/accessibility.ts';
import { button, content, field, firstColumn, rows, text } from './support/screen.ts';
import { expect, test } from './support/test.ts';

const DEPOT = {
  name: 'Example depot',
  latitude: 14.9,
  longitude: -92.26,
  radiusKm: 400,
  people: 'Two guards',
};

const dialog = (page: Page) => page.getByRole('dialog');
const day = (fromToday: number) => new Date(Date.now() + fromToday * 86_400_000).toISOString().slice(0, 10);
const trip = (traveller: string, from: number, to: number) => ({
  traveller,
  legs: [{ place: 'Lima', latitude: -12, longitude: -77, from: day(from), to: day(to) }],
});

async function pickFile(page: Page, contents: string | Buffer) {
  const file = { name: 'list.csv', mimeType: 'text/csv', buffer: Buffer.from(contents) };
  await page.locator('input[type=file]').setInputFiles(file);
}

test('a supplier is added, refused without loss, edited, and deleted with its alerts', async ({
  page,
  api,
  problems,
}) => {
  problems.allow(/status of 400/);
  const alerts = async () =>
    (await api.call('GET', '/api/collections/alerts?watchCollection=suppliers')).total;
  await api.seed('ransomlook_news', [{ victim: 'Quillon Freight Ltd', group: 'example' }]);
  await page.goto('/watchlist/suppliers');
  await expect(text(page, 'No suppliers are watched yet.')).toBeVisible();

  await button(page, 'Add supplier').press('Enter');
  await expect(field(page, 'Name')).toBeFocused();
  await field(page, 'Name').fill('Quillon Freight');
  await field(page, 'Domain').fill('not a domain');
  await field(page, 'Other names').fill('Quillon Cargo\n\nQF, Inc.');
  await button(page, 'Save').click();
  await expect(dialog(page).getByRole('alert')).toHaveText(/^Domain: "not a domain" is not a domain/);
  await field(page, 'Domain').fill('https://www.example.com/about');
  await button(page, 'Save').click();
  await expect(button(page, 'Add supplier')).toBeFocused();
  const otherNames = ['Quillon Cargo', 'QF, Inc.'];
  expect(await api.list('suppliers')).toMatchObject([
    { name: 'Quillon Freight', domain: 'example.com', otherNames },
  ]);

  await button(page, 'Edit Quillon Freight').click();
  await field(page, 'Domain').clear();
  await field(page, 'Domain').press('Enter');
  await expect(rows(page)).not.toContainText('example.com');
  expect(await api.list('suppliers')).toMatchObject([{ domain: null, otherNames }]);

  await button(rows(page), 'Alerts').click();
  await expect(content(page).getByText('Quillon Freight Ltd').first()).toBeVisible();
  await page.goBack();
  expect(await alerts()).toBe(1);
  await button(page, 'Delete Quillon Freight').click();
  await button(dialog(page), 'Delete').click();
  await expect(text(page, 'No suppliers are watched yet.')).toBeVisible();
  await expect(button(page, 'Add supplier')).toBeFocused();
  expect(await alerts()).toBe(0);
});

test('a site is placed by typing a city, and moved by clicking the map', async ({ page, api }) => {
  await page.goto('/watchlist');
  await button(page, 'Add site').click();
  await field(page, 'Name').fill('Example office');
  await page.getByLabel('Find a city').fill('nairob');
  await expect(page.getByRole('option', { name: /^Nairobi.*Kenya$/ }).first()).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(page.locator('.area-ring')).toBeVisible();
  await page.getByLabel('Notify about').selectOption('severe');
  await button(page, 'Save').click();
  await expect(rows(page)).toContainText('Kenya');
  expect(await api.list('sites')).toMatchObject([
    { latitude: expect.closeTo(-1.28, 1), radiusKm: 100, threshold: 'severe' },
  ]);

  await button(page, 'Edit Example office').click();
  await expect(page.locator('.area-ring')).toBeVisible();
  await page.getByRole('region', { name: /^Map/ }).click({ position: { x: 200, y: 400 } });
  await button(page, 'Save').click();
  await expect(rows(page)).toContainText('Tanzania');
});

test('trips have legs, and current and upcoming ones come first', async ({ page, api, problems }) => {
  problems.allow(/status of 400/);
  await api.seed('trips', [trip('A ended', -9, -2), trip('B later', 30, 31), trip('Z away', -1, 0)]);
  await page.goto('/watchlist/trips');
  await button(page, 'Add trip').click();
  await field(page, 'Traveller').fill('C soon');
  for (const [index, city] of ['Nairobi', 'Kampala'].entries()) {
    if (index > 0) await button(page, 'Add a leg').click();
    const leg = page.getByRole('group', { name: `Leg ${index + 1}` });
    await leg.getByLabel('Find a city').fill(city);
    await leg.getByRole('listbox').getByRole('option').first().click();
    await leg.getByLabel('First day').fill(day(2 + index));
    await leg.getByLabel('Last day').fill(day(3 + index));
  }
  await expectAccessible(page);
  await field(page, 'Place').last().fill(' ');
  await button(page, 'Save').click();
  await expect(page.getByRole('group', { name: 'Leg 2' }).getByRole('alert')).toHaveText(
    'Place must not be empty.',
  );
  await field(page, 'Place').last().fill('Kampala');
  await button(page, 'Save').click();

  await expect(firstColumn(page)).toHaveText(['Z away', 'C soon', 'B later', 'A ended']);
  const saved = (await api.list('trips')).find(({ traveller }) => traveller === 'C soon');
  expect(saved?.legs).toMatchObject([
    { place: 'Nairobi', country: 'KE', from: day(2) },
    { place: 'Kampala', country: 'UG', to: day(4) },
  ]);
  await expect(button(rows(page).nth(1), 'Brief')).toHaveAttribute('href', `/trips/${saved?.id}/brief`);
  await expect(button(page, 'Issued briefs')).toHaveAttribute('href', '/trip-briefs');
});

test('Back asks before it throws a half-typed form away', async ({ page }) => {
  await page.goto('/watchlist');
  await button(page, /^Suppliers/).click();
  await button(page, 'Add supplier').click();
  await field(page, 'Domain').fill('example.com');
  await page.evaluate(() => history.back());
  await button(page.getByRole('dialog', { name: 'Leave without saving?' }), 'Cancel').click();
  await expect(field(page, 'Domain')).toHaveValue('example.com');
  await page.evaluate(() => history.back());
  await button(page, 'Leave').click();
  await expect(button(page, 'Add site')).toBeVisible();
});

test('a long list is paged and searched', async ({ page, api }) => {
  await api.seed(
    'keywords',
    Array.from({ length: 27 }, (_, index) => ({ keyword: `word ${10 + index}` })),
  );
  await page.goto('/watchlist/keywords');
  await button(page, 'Next').click();
  await expect(firstColumn(page)).toHaveText(['word 35', 'word 36']);
  await page.getByLabel('Narrow by text').pressSequentially('WORD 12');
  await expect(firstColumn(page)).toHaveText(['word 12']);
});

test('an import is previewed and remapped before it is stored, and the export imports back', async ({
  page,
  api,
}) => {
  await page.goto('/watchlist/suppliers');
  await pickFile(page, 'Company;Column 2\nQuillon Freight;example.com\nVerrow Labs;no domain\n');
  await expect(page.getByLabel('A: Company')).toHaveValue('name');
  await page.getByLabel('B: Column 2').selectOption('domain');
  await expect(page.getByRole('region', { name: 'Problems' })).toContainText(/Row 3:.*no domain/);
  await expect(rows(dialog(page))).toContainText(['example.com']);
  await expectAccessible(page);
  expect(await api.list('suppliers')).toEqual([]);
  await button(page, 'Import 1 supplier').click();
  await expect(firstColumn(page)).toHaveText(['Quillon Freight']);

  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export CSV').click()]);
  await pickFile(page, await readFile(await download.path(), 'utf8'));
  await expect(text(page, '1 already watched')).toBeVisible();
  await expect(button(dialog(page), /^Import/)).toHaveCount(0);
});

test('the preview names the character set, and another can be chosen', async ({ page }) => {
  await page.goto('/watchlist/suppliers');
  await pickFile(page, 'Name\nZürich Freight\n');
  await expect(page.getByLabel('Character set')).toHaveValue('utf-8');
  await button(page, 'Cancel').click();
  await pickFile(page, Buffer.from('Our suppliers\nName\nWroc\xb3aw Freight\n', 'latin1'));
  await page.getByLabel('Character set').selectOption('windows-1252');
  await expect(rows(dialog(page))).toContainText(['Wroc³aw Freight']);
  await page.getByLabel('Character set').selectOption('windows-1250');
  await expect(rows(dialog(page))).toContainText(['Wrocław Freight']);
  await page.getByLabel('Headings').selectOption('2');
  await expect(page.getByLabel('Character set')).toHaveValue('windows-1250');
  await button(page, 'Import 1 supplier').click();
  await expect(firstColumn(page)).toHaveText(['Wrocław Freight']);
});

test('dates that could be read two ways wait for an answer', async ({ page, api }) => {
  await page.goto('/watchlist/trips');
  await pickFile(page, 'Traveller,City,Country,From,To\nExample,Nairobi,Kenya,03/04/2031,05/06/2031\n');
  await page.getByLabel('03/04/2026 means').selectOption('month-first');
  await button(page, 'Import 1 trip').click();
  await expect(dialog(page)).toBeHidden();
  expect(await api.list('trips')).toMatchObject([{ legs: [{ from: '2031-03-04', to: '2031-05-06' }] }]);
});

test('the Home map draws sites with their radius in each copy of the world, apart from events', async ({
  page,
  api,
}) => {
  await api.seed('sites', [DEPOT, { name: '<b>Example</b> port', latitude: -18, longitude: 178.4 }]);
  await page.setViewportSize({ width: 1700, height: 900 });
  await page.goto('/');
  await expect(page.getByTitle('<b>Example</b> port')).toHaveCount(2);
  await expect(page.locator('.area-ring')).toHaveCount(3);
  await expect(page.getByText('Showing 0 events')).toBeVisible();

  await page.getByTitle(DEPOT.name).click();
  await expect(dialog(page)).toContainText('Two guards');
  await page.getByTitle('<b>Example</b> port').last().click();
  await expect(dialog(page).getByRole('heading')).toHaveText('<b>Example</b> port');
  await expectAccessible(page);
  await page.getByRole('switch', { name: 'Our sites' }).uncheck();
  await expect(page.locator('.area-marker, .area-ring')).toHaveCount(0);
});

for (const [colorScheme, width] of [
  ['light', 1440],
  ['dark', 390],
] as const) {
  test(`the list and its form fit and are accessible, ${colorScheme} at ${width}px`, async ({
    page,
    api,
  }) => {
    await api.seed('trips', [trip('Example traveller', -1, 3)]);
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    await page.goto('/watchlist/trips');
    await expect(rows(page)).toHaveCount(1);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    await expectAccessible(page);
    await button(page, /^Edit/).click();
    await expect(page.locator('.area-ring')).toBeVisible();
    expect(await dialog(page).evaluate((frame) => frame.scrollWidth - frame.clientWidth)).toBe(0);
    await expectAccessible(page);
  });
}
