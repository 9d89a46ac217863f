import { expectAccessible } from './support/accessibility.ts';
import { test } from './support/publisher.ts';
import { button, field, heading, radio, sidebar, text } from './support/screen.ts';
import { expect } from './support/test.ts';

test.use({ ownServer: {} });

test('the name, the look-up and retention are set in one place', async ({ page, api, publish }) => {
  const url = `${publish('/cve', 404)}/{id}`;
  await page.goto('/admin/settings');
  await field(page, 'Product name').fill('Night Desk');
  await page.getByLabel('Look-up address').fill(url);
  await button(page, 'Save settings').click();
  await expect(text(sidebar(page), 'Night Desk')).toBeVisible();
  expect(await api.call('GET', '/api/settings/cve-service')).toEqual({ url });

  await page.getByLabel('Cyber News').fill('90');
  await button(page, 'Save retention').click();
  await button(page, 'Save and expire').click();
  await expect(text(page, 'Retention saved.')).toBeVisible();
  expect(await api.call('GET', '/api/settings/retention')).toMatchObject({ cyber_news: 90 });

  // The open page would be refused what it is still asking for.
  await page.goto('about:blank');
  await page.context().clearCookies();
  await page.goto('/login');
  await expect(heading(page, 'Night Desk')).toBeVisible();
});

test('the map loads new tiles without a restart, within the offline rules', async ({
  page,
  problems,
  publish,
}) => {
  problems.allow(/status of 400/);
  const picture = '<svg xmlns="http://www.w3.org/2000/svg" width="256" height="256"/>';
  const folder = publish('/tiles', 404);
  await page.route(`${folder}/**`, (route) => route.fulfill({ contentType: 'image/svg+xml', body: picture }));

  await page.goto('/admin/settings');
  await page.getByRole('radio', { name: /^Esri/ }).check();
  await button(page, 'Save settings').click();
  await expect(page.getByText(/arcgisonline.com is not in WATCHFLOOR_ALLOW_HOSTS/)).toBeVisible();

  await radio(page, 'Your own layers').check();
  await field(page, 'Imagery template').fill(folder);
  await button(page, 'Save settings').click();
  await expect(page.getByText(/^Imagery template must be an http/)).toBeVisible();
  await field(page, 'Imagery template').fill(`${folder}/{z}/{x}/{y}`);
  await field(page, 'Credit').fill('Example Maps');
  await expectAccessible(page);
  await button(page, 'Save settings').click();
  await expect(text(page, 'Settings saved.')).toBeVisible();
  await expect(field(page, 'Credit')).toHaveValue('Example Maps');

  const tileRequest = page.waitForRequest(`${folder}/**`);
  await button(sidebar(page), 'Home').click();
  expect(await (await tileRequest).headerValue('referer')).toBe(new URL('/', page.url()).href);
  await expect(page.locator(`.leaflet-tile-loaded[src^="${folder}"]`).first()).toBeVisible();
  await expect(page.getByText(/Example Maps ·/)).toBeVisible();
});

test('a shorter trash period is confirmed with the number of articles that it purges', async ({
  page,
  api,
}) => {
  await api.call('PATCH', '/api/settings', { trashDays: 30 });
  for (const { id } of await api.seed('geoArticles', [{ title: 'One' }, { title: 'Two' }])) {
    await api.call('DELETE', `/api/collections/geoArticles/${id}`);
  }
  await page.goto('/admin/settings');
  await page.getByLabel('Days in the trash').fill('7');
  await button(page, 'Save settings').click();
  await expect(text(page, 'Settings saved.')).toBeVisible();

  await page.getByLabel('Days in the trash').fill('0');
  await button(page, 'Save settings').click();
  const question = page.getByRole('dialog', { name: 'Purge 2 articles from the trash?' });
  await expect(question).toBeVisible();
  await expectAccessible(page);
  await button(question, 'Cancel').click();
  expect(await api.call('GET', '/api/settings')).toMatchObject({ trashDays: 7 });

  await button(page, 'Save settings').click();
  await button(question, 'Save and purge').click();
  await expect.poll(() => api.call('GET', '/api/settings')).toMatchObject({ trashDays: 0 });
});

test('one refused value stores nothing, and new tiles leave the typing in other cards', async ({
  page,
  api,
  problems,
}) => {
  problems.allow(/status of 400/);
  const stored = () =>
    Promise.all(['', '/cve-service'].map((part) => api.call('GET', `/api/settings${part}`)));
  const before = await stored();
  await page.goto('/admin/settings');
  await field(page, 'Model name').fill('half typed');
  await page.getByLabel('Look-up address').fill('http://127.0.0.1:9/{id}');
  await page.getByRole('radio', { name: /^Esri/ }).check();
  await button(page, 'Save settings').click();
  await expect(page.getByText(/is not in WATCHFLOOR_ALLOW_HOSTS/)).toBeVisible();
  expect(await stored()).toEqual(before);

  await page.getByRole('radio', { name: /^The built-in map/ }).check();
  await button(page, 'Save settings').click();
  await expect(text(page, 'Settings saved. Reload the page to see the new map tiles.')).toBeVisible();
  await expect(field(page, 'Model name')).toHaveValue('half typed');
});
