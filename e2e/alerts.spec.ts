import { expectAccessible } from './support/accessibility.ts';
import type { Api } from './support/api.ts';
import { bell, cards, choose, titles } from './support/inbox.ts';
import { button, content, field, text } from './support/screen.ts';
import { ADMIN } from './support/server.ts';
import { expect, test } from './support/test.ts';

test.use({ ownServer: {} });

const stored = (api: Api, query: string) => api.call('GET', `/api/collections/alerts?${query}`);

async function raise(api: Api, events: [title: string, severity: string][]): Promise<void> {
  const place = { latitude: 14.9, longitude: -92.26 };
  await api.call('POST', '/api/collections/sites', { name: 'Depot', ...place });
  await api.seed(
    'scraped_events',
    events.map(([title, severity]) => ({ id: title, title, severity, ...place, source: 'Hazards' })),
  );
}

test('the inbox counts, orders, explains and filters its alerts', async ({ page, api }) => {
  await raise(api, [
    ['Strike', 'Orange'],
    ['Flood', 'Red'],
    ['Drizzle', 'Green'],
  ]);
  await page.goto('/news');
  await expect(bell(page)).toHaveAccessibleName('Alerts: 2 open');
  await bell(page).click();
  await expect(titles(page)).toHaveText(['Flood', 'Strike']);
  await expect(cards(page).first().getByRole('listitem')).toHaveText([/^Depot0 km/]);
  await expect(cards(page).first()).toContainText('Hazards');
  await expect(button(cards(page).first(), 'Show on map')).toHaveAttribute('href', '/?event=Flood');

  await choose(cards(page).last(), 'Assign to…', 'Me');
  await expect(text(page, `1 incident assigned to ${ADMIN.email}.`)).toBeVisible();
  await page.getByLabel('Assigned to me').check();
  await page.reload();
  await expect(titles(page)).toHaveText(['Strike']);
  await button(page, 'Clear filters').click();
  await page.getByLabel('Level').selectOption('extreme');
  await expect(titles(page)).toHaveText(['Flood']);
  await page.getByLabel('Narrow by text').fill('strike');
  await expect(text(page, 'No alerts match these filters.')).toBeVisible();
  await button(page, 'Clear filters').click();

  await button(page, /^Quiet/).click();
  await expect(cards(page)).toHaveText([/Drizzle.*Quiet: below the threshold/]);

  const [quiet] = (await stored(api, 'quiet=true')).items;
  await page.goto(`/alerts?alert=${quiet.id}`);
  await expect(titles(page)).toHaveText(['Drizzle', 'Flood', 'Strike']);
});

test('twenty incidents are cleared by key, without waiting for the server', async ({ page, api }) => {
  await raise(
    api,
    Array.from({ length: 20 }, (_, index) => [`Flood ${index}`, 'Red']),
  );
  await page.goto('/alerts');
  await cards(page).first().getByRole('checkbox').focus();
  for (const key of 'cd'.repeat(10)) await page.keyboard.press(key);
  await expect(text(page, 'No open alerts.')).toBeVisible();
  await expect(bell(page)).toHaveAccessibleName('Alerts: 0 open');
  expect((await stored(api, 'status=confirmed')).total).toBe(10);
  expect((await stored(api, 'status=dismissed')).total).toBe(10);
});

test('a selection is dismissed with a note, undone, and reopened; a failure loses nothing', async ({
  page,
  api,
  problems,
}) => {
  await raise(api, [
    ['Flood', 'Red'],
    ['Strike', 'Orange'],
  ]);
  await page.goto('/alerts');
  const selection = page.getByRole('group', { name: 'Selection' });
  await page.getByLabel('Select all').check();
  await button(selection, 'Confirm').click();
  await button(selection, 'Undo').click();
  await expect(cards(page)).toHaveCount(2);

  await button(selection, 'Add note').click();
  await field(page, 'Note').fill('Nobody is there');
  await expectAccessible(page);
  problems.allow(/Failed to load resource/);
  await page.route('**/api/incidents/bulk', (route) => route.abort(), { times: 1 });
  await button(page, 'Dismiss with note').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('could not be reached');
  await button(page, 'Dismiss with note').click();
  await expect(text(page, '2 incidents dismissed.')).toBeVisible();

  await button(page, /^Dismissed/).click();
  await expect(cards(page)).toHaveText([/Nobody is there/, /Nobody is there/]);
  await button(cards(page).first(), 'Reopen').click();
  await expect(bell(page)).toHaveAccessibleName('Alerts: 1 open');
});

test('a typed note survives Escape, and saving it leaves the alert open', async ({ page, api }) => {
  await raise(api, [['Flood', 'Red']]);
  await page.goto('/alerts');
  await cards(page).getByRole('checkbox').press('n');
  await field(page, 'Note').fill('Calling the depot');
  await page.keyboard.press('Escape');
  await button(page.getByRole('dialog', { name: 'Leave without saving?' }), 'Cancel').click();
  await field(page, 'Note').press('ControlOrMeta+Enter');
  await expect(text(page, 'Note saved on 1 incident.')).toBeVisible();
  await expect(cards(page).getByRole('checkbox')).toBeFocused();
  expect((await stored(api, 'status=open')).items).toMatchObject([{ note: 'Calling the depot' }]);
});

test("a slow tab shows no other tab's alerts, and Back returns to the one before", async ({ page, api }) => {
  await raise(api, [['Flood', 'Red']]);
  await page.goto('/alerts?level=extreme');
  await expect(titles(page)).toHaveText(['Flood']);
  await page.route(/quiet=true.*limit=50/, () => {});
  await button(page, /^Quiet/).click();
  await expect(page).toHaveURL('/alerts?status=quiet&level=extreme');
  await expect(text(page, 'Loading alerts...')).toBeVisible();
  await page.goBack();
  await expect(titles(page)).toHaveText(['Flood']);
});

test('an alert becomes a draft advisory, which opens', async ({ page, api }) => {
  await raise(api, [['Flood', 'Red']]);
  await page.goto('/alerts');
  await choose(cards(page), 'Draft advisory');
  await expect(page).toHaveURL(/\/advisories\/edit\//);
  await expect(content(page).getByRole('textbox').first()).toHaveValue('Flood');
  await expect(bell(page)).toHaveAccessibleName('Alerts: 0 open');
});

test('a story is one alert, and writing about it says first what covers it', async ({ page, api }) => {
  await api.call('POST', '/api/collections/products', { vendor: 'Fortinet', name: 'FortiOS' });
  await api.seed('advisoryArticles', [{ title: 'Patch the firewalls', cves: 'CVE-2099-1001', draft: false }]);
  await api.seed(
    'cyber_news',
    ['Wire', 'Post'].map((source) => ({
      id: source,
      source,
      title: `Zorvex exploits Fortinet FortiOS flaw CVE-2099-1001, ${source} learns`,
      link: `https://${source.toLowerCase()}.example/zorvex`,
    })),
  );
  await page.goto('/alerts');
  await expect(cards(page)).toHaveText([/2 reports/]);
  await expect(bell(page)).toHaveAccessibleName('Alerts: 1 open');
  await expect(button(cards(page), 'CVE-2099-1001')).toHaveAttribute('href', '/entities/cve/CVE-2099-1001');

  await choose(cards(page), 'Draft advisory');
  await expect(page.getByRole('menuitem')).toHaveText([/Patch the firewalls/, 'Draft another advisory']);
  await expect(page.getByRole('menuitem').first()).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(button(cards(page), 'More actions')).toBeFocused();

  await page.keyboard.press('w');
  await expect(page.getByRole('menuitem').first()).toContainText('Patch the firewalls');
  await expectAccessible(page);
  await page.getByRole('menuitem', { name: 'Advisory', exact: true }).click();
  await expect(page.getByRole('list', { name: 'Advisories that cover this' })).toContainText(
    'Patch the firewalls',
  );
  await expect(field(page, 'CVEs')).toHaveValue('CVE-2099-1001');
  await expectAccessible(page);
});

test('the count in the header rises without a reload', async ({ page, api }) => {
  await page.clock.install();
  await page.goto('/news');
  await expect(bell(page)).toHaveAccessibleName('Alerts: 0 open');
  await raise(api, [['Flood', 'Red']]);
  await page.clock.fastForward('00:31');
  await expect(bell(page)).toHaveAccessibleName('Alerts: 1 open');
});
