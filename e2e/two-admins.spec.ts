import { button, field, radio, text } from './support/screen.ts';
import { expect, test } from './support/test.ts';

test.use({ ownServer: {} });
test.beforeEach(({ problems }) => problems.allow(/status of 40[49]/));

const SOURCE = { name: 'Wire', kind: 'rss', url: 'http://127.0.0.1:9/feed', collection: 'geo_news' };
const CHANNEL = { name: 'Desk', kind: 'slack', url: 'http://127.0.0.1:9/hook' };

test('settings: different fields are both kept, and a clash is shown', async ({ page, colleague, api }) => {
  for (const each of [page, colleague]) await each.goto('/admin/settings');
  await page.getByLabel('Days in the trash').fill('9');
  await field(page, 'Product name').fill('Mine');
  await field(colleague, 'Product name').fill('Theirs');
  await colleague.getByLabel('Look up single CVEs').check();
  await button(colleague, 'Save settings').click();
  await expect(text(colleague, 'Settings saved.')).toBeVisible();

  await button(page, 'Save settings').click();
  const clash = page.getByRole('dialog');
  await expect(clash).toContainText('Theirs');
  await radio(clash, 'Keep mine').check();
  await button(clash, 'Save these choices').click();
  await expect(text(page, 'Settings saved.')).toBeVisible();
  expect(await api.call('GET', '/api/settings')).toMatchObject({
    productName: 'Mine',
    trashDays: 9,
    cveLookup: true,
  });
});

test("a channel: renaming it does not undo a colleague's ceiling", async ({ page, colleague, api }) => {
  await api.call('POST', '/api/channels', { ...CHANNEL, ceiling: 'RED' });
  for (const each of [page, colleague]) {
    await each.goto('/admin/channels');
    await button(each, 'Edit Desk').click();
  }
  await radio(colleague, 'GREEN').check();
  await button(colleague, 'Save channel').click();
  await expect(colleague.getByRole('dialog')).toHaveCount(0);
  await field(page, 'Name').fill('Night desk');
  await button(page, 'Save channel').click();
  await expect(page.getByRole('row', { name: /Night desk/ })).toContainText('GREEN');
});

test('a source: edits merge, and typing outlives its deletion', async ({ page, colleague, api }) => {
  const { id } = await api.call('POST', '/api/sources', SOURCE);
  const edit = `/admin/sources/${id}/edit`;
  for (const each of [page, colleague]) await each.goto(edit);
  await field(page, 'Name').fill('Night wire');
  await colleague.getByLabel('Minutes between runs').fill('77');
  for (const each of [colleague, page]) {
    await button(each, 'Save source').click();
    await expect(each).toHaveURL(`/admin/sources/${id}`);
  }
  expect((await api.call('GET', '/api/sources')).items).toMatchObject([
    { ...SOURCE, name: 'Night wire', intervalMinutes: 77 },
  ]);

  await page.goto(edit);
  await field(page, 'Name').fill('Day wire');
  await button(colleague, 'Delete').click();
  await button(colleague, 'Delete source').click();
  await expect(colleague).toHaveURL('/admin/sources');
  // Coming back to the tab reads the list again.
  const reread = page.waitForResponse('/api/sources');
  await page.evaluate(() => window.dispatchEvent(new Event('visibilitychange')));
  await reread;
  await button(page, 'Save source').click();
  await button(page, 'Save it as new').click();
  await expect
    .poll(async () => (await api.call('GET', '/api/sources')).items)
    .toMatchObject([{ name: 'Day wire' }]);
});

test("a model's key and a colleague's new address are one choice", async ({ page, colleague, api }) => {
  for (const each of [page, colleague]) await each.goto('/admin/settings');
  await page.getByLabel('API key').fill('hunter-key');
  await field(colleague, 'Endpoint address').fill('http://127.0.0.1:9/v1');
  await button(colleague, 'Save model').click();
  await expect(text(colleague, 'Model saved.')).toBeVisible();

  await button(page, 'Save model').click();
  const clash = page.getByRole('dialog');
  await expect(clash).toContainText(/127.0.0.1:9.*With the key that you entered/s);
  await expect(clash).not.toContainText('hunter-key');
  await radio(clash, 'Keep theirs').check();
  await button(clash, 'Save these choices').click();
  await expect(text(page, 'Model saved.')).toBeVisible();
  expect(await api.call('GET', '/api/settings/model')).toMatchObject({
    url: 'http://127.0.0.1:9/v1',
    hasKey: false,
  });
});

test("a channel's kind that is changed after a lost reply is not dropped in silence", async ({
  page,
  api,
  network,
}) => {
  await page.goto('/admin/channels');
  await button(page, 'Add channel').click();
  await field(page, 'Name').fill(CHANNEL.name);
  await field(page, 'Address').fill(CHANNEL.url);
  await network.loseReply(/\/api\/channels$/);
  await button(page, 'Save channel').click();
  await expect(page.getByRole('alert')).toContainText('could not be reached');
  await page.getByRole('radio', { name: /Teams/ }).check();
  await field(page, 'Name').fill('Night desk');
  await button(page, 'Save channel').click();
  await expect(page.getByRole('alert')).toContainText('its kind can no longer change');

  await page.getByRole('radio', { name: /Slack/ }).check();
  await button(page, 'Save channel').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect((await api.call('GET', '/api/channels')).items).toMatchObject([
    { kind: 'email' },
    { kind: 'slack', name: 'Night desk' },
  ]);
});
