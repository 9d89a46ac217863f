import { readFile } from 'node:fs/promises';
import type { Locator, Page } from '@playwright/test';
import { expectAccessible } from './support/accessibility.ts';
import type { Api } from './support/api.ts';
import { test } from './support/publisher.ts';
import {
  button,
  cells,
  checkbox,
  content,
  field,
  heading,
  logIn,
  openAdminPage,
  radio,
  rows,
  sidebar,
} from './support/screen.ts';
import { expect } from './support/test.ts';

// Every publisher and headline here is invented.
function feed(...titles: string[]) {
  const items = titles.map(
    (title, index) =>
      `<item><title>${title}</title><link>https://news.example/${index}</link><pubDate>Tue, 10 Mar 2026 09:00:00 GMT</pubDate></item>`,
  );
  return `<?xml version="1.0"?><rss version="2.0"><channel><title>Example</title>${items.join('')}</channel></rss>`;
}

async function addSource(api: Api, name: string, url: string | null, { run = true } = {}): Promise<string> {
  const { id } = await api.call('POST', '/api/sources', { name, url, kind: 'rss', collection: 'cyber_news' });
  if (run) await api.call('POST', `/api/sources/${id}/run`);
  return id;
}

async function pickFile(control: Locator, name: string, text: string) {
  const [chooser] = await Promise.all([control.page().waitForEvent('filechooser'), control.click()]);
  await chooser.setFiles({ name, mimeType: 'text/xml', buffer: Buffer.from(text) });
}

const stored = async (api: Api) => (await api.call('GET', '/api/sources')).items;
const state = (page: Page) => page.getByRole('status', { name: 'State' });
const names = (page: Page) => rows(page).getByRole('link');

test.afterEach(async ({ api }) => {
  for (const { id } of await stored(api)) await api.call('DELETE', `/api/sources/${id}`);
});

test('troubled sources come first, say why, and recover by Run now', async ({ page, api, publish }) => {
  await addSource(api, 'Alpha', publish('/alpha', feed('One')));
  await addSource(api, 'Quiet', publish('/quiet', feed()));
  await addSource(api, 'Zulu', publish('/zulu', 500));
  await page.goto('/news');
  await openAdminPage(page, 'Sources');

  await expect(names(page)).toHaveText(['Zulu', 'Quiet', 'Alpha']);
  await expect(content(page)).toContainText('2 of 3 sources need attention.');
  await expect(cells(rows(page).first())).toContainText([/500/, 'Failing', 'never', /in \d+ minutes/]);
  await radio(page, 'Need attention (2)').check();
  await page.getByRole('searchbox', { name: 'Find a source' }).pressSequentially('ul');
  await page.keyboard.press('Home');
  await page.keyboard.type('/z');
  await expect(page.getByRole('searchbox', { name: 'Find a source' })).toHaveValue('/zul');
  await page.reload();
  await expect(names(page)).toHaveText(['Zulu']);

  let answer = (_body: string) => {};
  publish(
    '/zulu',
    new Promise((resolve) => {
      answer = resolve;
    }),
  );
  await button(page, 'Run now: Zulu').press('Enter');
  await expect(rows(page)).toContainText('Collecting...');
  await expect(button(page, 'Run now: Zulu')).toBeFocused();
  answer(feed('Two'));
  await expect(radio(page, 'Need attention (1)')).toBeChecked();
  await expect(content(page)).toContainText('No source matches.');
});

test("a site's home page finds its feed, which is collected once added", async ({ page, api, publish }) => {
  const feedUrl = publish('/feed.xml', feed('Harbour closed', 'Bridge reopened'));
  const home =
    '<!doctype html><html><head><link rel="alternate" type="application/rss+xml" href="/feed.xml"></head></html>';
  await page.goto('/admin/sources/add');
  await page.getByLabel('Kind').selectOption('usgs');
  await expect(field(page, 'Address')).toHaveValue(/usgs\.gov/);
  await page.getByLabel('Kind').selectOption('rss');
  await expect(field(page, 'Address')).toHaveValue('');

  await page.getByLabel('Goes to').selectOption('Geopolitical news');
  await field(page, 'Name').fill('Example Post');
  await field(page, 'Address').fill(publish('/', home));
  await button(page, 'Preview').click();
  await expect(page.getByRole('region', { name: 'Preview' }).getByRole('listitem')).toContainText([
    'Harbour closed',
    'Bridge reopened',
  ]);
  await expect(page.getByRole('region', { name: 'Preview' })).toContainText('Character set: UTF-8');
  expect(await api.list('geo_news')).toEqual([]);

  await button(page, 'Add source').click();
  await expect(cells(rows(page))).toHaveText([/\d/, 'OK', '2', '2', '0', '0', /s$/]);
  expect(await stored(api)).toMatchObject([{ url: feedUrl, collection: 'geo_news', state: 'ok' }]);
});

test('an unreadable address is saved only on purpose, and can be mended', async ({
  page,
  api,
  publish,
  problems,
}) => {
  problems.allow(/status of 422/);
  await page.goto('/admin/sources/add');
  await field(page, 'Name').fill('Example Post');
  await field(page, 'Address').fill(publish('/old', 404));
  await button(page, 'Add source').click();
  await expect(page.getByRole('region', { name: 'Preview' })).toContainText('404');
  expect(await stored(api)).toEqual([]);
  await button(page, 'Add anyway').click();
  await expect(state(page)).toContainText(/Failing.*404/);

  await button(page, 'Edit').click();
  await field(page, 'Name').fill('Example Times');
  await field(page, 'Address').fill(publish('/new', feed('One')));
  await page.getByLabel('Minutes between runs').fill('120');
  await button(page, 'Save source').click();
  await expect(heading(page, 'Example Times')).toBeVisible();
  await expect(rows(page)).toContainText(['OK', 'Failed']);
  expect(await stored(api)).toMatchObject([{ intervalMinutes: 120, state: 'ok' }]);
});

test('a source is paused, resumed and deleted, and its items stay', async ({ page, api, publish }) => {
  await page.goto(`/admin/sources/${await addSource(api, 'Alpha', publish('/alpha', feed('One')))}`);
  await button(page, 'Pause').click();
  await expect(state(page)).toContainText('Paused');
  await button(page, 'Resume').click();
  await expect(state(page)).toContainText('OK');

  await button(page, 'Delete').click();
  await expect(button(page.getByRole('dialog', { name: 'Delete Alpha?' }), 'Cancel')).toBeFocused();
  await expectAccessible(page);
  await button(page, 'Delete source').click();
  await expect(content(page)).toContainText('There are no sources yet.');
  expect(await api.list('cyber_news')).toHaveLength(1);
});

test('a source without an address is fed by uploads', async ({ page, api }) => {
  await page.goto('/admin/sources/add');
  await field(page, 'Name').fill('By hand');
  await checkbox(page, 'No address: fed by uploads').check();
  await button(page, 'Add source').click();
  await expect(state(page)).toContainText('Waiting');
  await expect(button(page, 'Run now')).toHaveCount(0);

  await pickFile(button(page, 'Upload a response'), 'saved.xml', 'not a feed');
  await expect(rows(page)).toContainText(['Failed']);
  await pickFile(button(page, 'Upload a response'), 'saved.xml', feed('One', 'Two'));
  await expect(rows(page)).toContainText(['OK Uploaded', 'Failed']);
  expect(await api.list('cyber_news')).toHaveLength(2);
});

test('an OPML file is checked before it is imported, and exported again', async ({ page, api, publish }) => {
  const url = publish('/alpha', feed('One'));
  const opml = `<opml version="2.0"><body>
    <outline text="Alpha" xmlUrl="${url}"/>
    <outline text="Broken" xmlUrl="not an address"/>
  </body></opml>`;
  await page.goto('/admin/sources/import');
  await pickFile(button(page, 'Choose an OPML file'), 'reader.opml', opml);
  await expect(content(page)).toContainText('reader.opml has 1 new feed. 1 row will be left out.');
  await expect(page.getByRole('list', { name: 'Problems' })).toContainText('Row 3:');
  expect(await stored(api)).toEqual([]);
  await expectAccessible(page);

  await button(page, 'Add 1 feed').click();
  await expect(names(page)).toHaveText(['Alpha']);
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export OPML').click()]);
  expect(await readFile(await download.path(), 'utf8')).toContain(url);
  // The scheduler may collect an imported feed at any moment, and it cannot be deleted meanwhile.
  await api.call('PATCH', `/api/sources/${(await stored(api))[0].id}`, { paused: true });
});

test('leaving a half-filled form asks first', async ({ page }) => {
  await page.goto('/admin/sources');
  await button(page, 'Add source').click();
  await field(page, 'Name').fill('Example Wire');
  await page.goBack();
  await button(page.getByRole('dialog', { name: 'Leave without saving?' }), 'Cancel').click();
  await expect(field(page, 'Name')).toHaveValue('Example Wire');
});

test('retention is set for each collection', async ({ page, api }) => {
  const before = await api.call('GET', '/api/settings/retention');
  await page.goto('/admin/sources');
  await expect(page.getByLabel('Map events')).toHaveValue('30');
  await page.getByLabel('Map events').clear();
  await page.getByLabel('Cyber News').fill('90');
  await button(page, 'Save retention').click();
  await expect(page.getByRole('dialog')).toContainText(/In Cyber news, items .* deleted for good/i);
  expect(await api.call('GET', '/api/settings/retention')).toEqual(before);
  await button(page, 'Save and expire').click();
  await expect(page.getByText('Retention saved.')).toBeVisible();
  expect(await api.call('GET', '/api/settings/retention')).toEqual({
    ...before,
    cyber_news: 90,
    scraped_events: null,
  });
  await api.call('PUT', '/api/settings/retention', before);
});

for (const [colorScheme, width] of [
  ['light', 1440],
  ['dark', 390],
] as const) {
  test(`the screens are accessible and fit, ${colorScheme} at ${width} px`, async ({
    page,
    api,
    publish,
  }) => {
    const url = publish('/alpha', 503);
    const id = await addSource(api, 'Example Security Wire', url);
    publish(
      '/alpha',
      feed('Harbour closed after a storm', 'Bridge reopened').replace(
        '</channel>',
        '<item></item></channel>',
      ),
    );
    await api.call('POST', `/api/sources/${id}/run`);
    await addSource(api, 'Example Bulletin', publish('/down', 500));
    await addSource(api, 'Example Quiet Desk', publish('/quiet', feed()));
    await addSource(api, 'Example courier drop', null, { run: false });
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });

    async function expectSound() {
      await expectAccessible(page);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    }

    await page.goto('/admin/sources');
    await expect(rows(page)).toHaveCount(4);
    await expect(button(page, 'Save retention')).toBeVisible();
    await expectSound();
    await button(page, 'Example Security Wire').click();
    await page.getByText('1 warning').click();
    await expectSound();
    await page.goto('/admin/sources/add');
    await field(page, 'Address').fill(url);
    await button(page, 'Preview').click();
    await expect(page.getByText('Bridge reopened')).toBeVisible();
    await expectSound();
  });
}

test.describe('a user who is no admin', () => {
  test.use({ signedIn: false });

  test('has no Admin section, and is told why the page is closed', async ({ page, server }) => {
    const analyst = { email: 'sources-reader@example.test', password: 'another long password' };
    await server.command(['user', 'add', analyst.email], `${analyst.password}\n`);
    await page.goto('/login');
    await logIn(page, analyst);
    await expect(page).toHaveURL('/');
    await page.goto('/admin/sources');
    await expect(heading(page, 'Admins Only')).toBeVisible();
    await expect(sidebar(page)).not.toContainText(/Admin|Sources/);
  });
});
