import { expectAccessible } from './support/accessibility.ts';
import {
  button,
  checkbox,
  content,
  field,
  firstColumn,
  logIn,
  radio,
  sidebar,
  text,
} from './support/screen.ts';
import { expect, test } from './support/test.ts';

const LISTED = { draft: false, tags: ['Law Sector'] };
const KEPT = 'Unsaved text kept for you';

test('new text is offered back after a reload, and no more once it is saved', async ({ page, api }) => {
  await page.goto('/advisories/create');
  await field(page, 'Context').fill('Draft line');
  await expect(text(page, KEPT)).toBeVisible();
  const warning = page.waitForEvent('dialog').then((dialog) => dialog.accept().then(() => dialog.type()));
  await page.reload();
  expect(await warning).toBe('beforeunload');
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain(
    'Draft line',
  );

  await button(page, 'Recover').click();
  await expect(field(page, 'Context')).toHaveValue('Draft line');
  await button(page, 'Save (Draft)').click();
  await expect(page).toHaveURL('/advisories');
  expect(await api.list('advisoryArticles')).toMatchObject([{ context: 'Draft line' }]);
  expect(await api.call('GET', '/api/unsaved')).toMatchObject({ total: 0 });
});

test('text survives the preview, and leaving warns and offers it on the list', async ({ page }) => {
  await page.goto('/advisories/create');
  await field(page, 'Context').fill('Draft line');
  await button(page, 'Preview').first().click();
  await expect(page.getByRole('region', { name: 'Preview of Context' })).toHaveText('Draft line');
  await button(sidebar(page), 'Advisories').click();
  await button(page, 'Cancel').click();
  await expect(field(page, 'Context')).toHaveValue('Draft line');

  await button(sidebar(page), 'Advisories').click();
  await button(page, 'Leave').click();
  await expect(page).toHaveURL('/advisories');
  await button(page, 'Discard').click();
  await expect(button(page, 'Recover')).toBeHidden();
  await button(page, 'Undo').click();
  await button(page, 'Recover').click();
  await expect(field(page, 'Context')).toHaveValue('Draft line');
});

test('Undo brings back what was discarded, also what was added elsewhere since it was offered', async ({
  page,
  api,
}) => {
  await page.goto('/advisories/create');
  await field(page, 'Context').fill('Draft line');
  await button(sidebar(page), 'Advisories').click();
  await button(page, 'Leave').click();
  await expect(button(page, 'Recover')).toBeVisible();
  const [{ id, savedAt: _, ...kept }] = (await api.call('GET', '/api/unsaved')).items;
  await api.call('PUT', `/api/unsaved/${id}`, { ...kept, changes: { context: 'Draft line, and more' } });

  await button(page, 'Discard').click();
  await button(page, 'Undo').click();
  await button(page, 'Recover').click();
  await expect(field(page, 'Context')).toHaveValue('Draft line, and more');
});

test('text that has not reached the server stays discarded', async ({ page, problems }) => {
  problems.allow(/Failed to load resource/);
  await page.route(/\/api\/unsaved\//, (route) =>
    route.request().method() === 'DELETE' ? route.fallback() : route.abort(),
  );
  await page.goto('/advisories/create');
  await field(page, 'Context').fill('Draft line');
  await button(sidebar(page), 'Advisories').click();
  await button(page, 'Leave').click();
  await expect(button(page, 'Recover')).toBeVisible();
  await button(page, 'Discard').click();
  await expect(button(page, 'Recover')).toBeHidden();
});

test('text typed after the session ended survives signing in again', async ({ page, network }) => {
  await page.goto('/advisories/create');
  await field(page, 'Title').fill('Before');
  await expect(text(page, KEPT)).toBeVisible();
  await network.endSessionBefore(() => field(page, 'Context').fill('After'));
  await logIn(page);
  await button(page, 'Continue writing').click();
  await expect(field(page, 'Title')).toHaveValue('Before');
  await expect(field(page, 'Context')).toHaveValue('After');
});

test('two editors merge different fields, and choose where they clash', async ({
  page,
  context,
  api,
  problems,
}) => {
  problems.allow(/status of 409/);
  const { id } = await api.create('geoArticles', { ...LISTED, subSection: 'other' });
  const colleague = await context.newPage();
  for (const tab of [page, colleague]) {
    await tab.goto(`/geo-political/other/edit/${id}`);
    await field(tab, 'Legal').fill(tab === page ? 'Reset keys' : 'Isolate hosts');
    await field(tab, tab === page ? 'Social' : 'Economic').fill('Calm');
    await checkbox(tab, tab === page ? 'Financial Sector' : 'Government Sector').check();
  }
  await button(colleague, 'Save Changes').click();
  await expect(colleague).toHaveURL(/\/view\//);
  await button(page, 'Save Changes').click();

  const legal = page.getByRole('dialog').getByRole('group', { name: 'Legal' });
  await expect(legal.locator('p')).toHaveText(['Isolate hosts', 'Reset keys']);
  await expect(button(page, 'Save these choices')).toBeDisabled();
  expect(await api.get('geoArticles', id)).toMatchObject({ version: 2, body: { legal: 'Isolate hosts' } });
  for (const choice of await radio(page, 'Combine both').all()) await choice.check();
  await expectAccessible(page);
  await button(page, 'Save these choices').click();
  await expect(page).toHaveURL(/\/view\//);
  expect(await api.get('geoArticles', id)).toMatchObject({
    body: { legal: 'Isolate hosts\n\nReset keys', social: 'Calm', economic: 'Calm' },
    tags: ['Government Sector', 'Law Sector', 'Financial Sector'],
  });
});

test('a recovered edit clashes with what was saved since', async ({ page, api, problems }) => {
  problems.allow(/status of 409/);
  const { id } = await api.create('advisoryArticles', LISTED);
  await page.goto(`/advisories/edit/${id}`);
  await field(page, 'Context').fill('Mine');
  await expect(text(page, KEPT)).toBeVisible();
  await api.call('PATCH', `/api/collections/advisoryArticles/${id}`, { context: 'Theirs', risk: 'High' });
  page.on('dialog', (dialog) => dialog.accept());
  await page.reload();
  await button(page, 'Recover').click();
  await expect(field(page, 'Context')).toHaveValue('Mine');
  await button(page, 'Save Changes').click();
  await radio(page, 'Keep mine').check();
  await button(page, 'Save these choices').click();
  await expect(page).toHaveURL('/advisories');
  expect(await api.get('advisoryArticles', id)).toMatchObject({ context: 'Mine', risk: 'High' });
});

test('a lost reply, more typing and a double click make one article', async ({ page, api, problems }) => {
  problems.allow(/net::ERR_FAILED/);
  await page.goto('/advisories/create');
  await page.route(/advisoryArticles$/, (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await field(page, 'Title').fill('First');
  await button(page, 'Save (Draft)').click();
  await expect(text(page, 'Failed to create advisory.')).toBeVisible();
  await field(page, 'Title').fill('Second');
  await button(page, 'Create (Publish)').dblclick();
  await expect(page).toHaveURL('/advisories');
  expect(await api.list('advisoryArticles')).toMatchObject([{ title: 'Second', draft: false }]);
});

for (const purged of [false, true]) {
  test(`an edit outlives its article being ${purged ? 'purged' : 'deleted'}`, async ({
    page,
    api,
    problems,
  }) => {
    problems.allow(/status of 404/);
    const { id } = await api.create('advisoryArticles', { ...LISTED, title: 'Doomed' });
    await page.goto(`/advisories/edit/${id}`);
    await field(page, 'Context').fill('Hard work');
    await api.call('DELETE', `/api/collections/advisoryArticles/${id}`);
    if (purged) await api.call('DELETE', `/api/trash/advisoryArticles/${id}`);
    await button(page, 'Save Changes').click();
    await button(page, 'Bring it back with my text').click();
    await expect(page).toHaveURL('/advisories');
    expect(await api.list('advisoryArticles')).toMatchObject([{ title: 'Doomed', context: 'Hard work' }]);
  });
}

test.describe('with a trash', () => {
  test.use({ ownServer: {} });

  test('deleting a changed form gives no warning, names the period and can be undone', async ({
    page,
    api,
  }) => {
    await api.call('PATCH', '/api/settings', { trashDays: 7 });
    const { id } = await api.create('advisoryArticles', { ...LISTED, title: 'Kept' });
    await page.goto(`/advisories/edit/${id}`);
    await field(page, 'Context').fill('Changed');
    await button(content(page), 'Delete').click();
    await expect(page).toHaveURL('/advisories');
    await expect(text(page, 'Advisory moved to the trash for 7 days.')).toBeVisible();
    await button(page, 'Undo').click();
    await expect(firstColumn(page)).toHaveText(['Kept']);
  });
});

test('Back passes over a form that was saved, and each form has a title of its own', async ({ page }) => {
  await page.goto('/news');
  await page.goto('/threat-actors/ransomware');
  await button(page, 'Create Article').click();
  await expect(page).toHaveTitle('Create Threat Actor Article: Ransomware · Watchfloor');
  await field(page, 'Title (Group Name)').fill('Paper Moth');
  await checkbox(page, 'Law Sector').check();
  await button(page, 'Create (Publish)').click();
  await expect(firstColumn(page)).toHaveText(['Paper Moth']);
  await button(page, 'View').click();
  await button(page, 'Edit').click();
  await expect(page).toHaveTitle('Edit Threat Actor Article: Paper Moth · Watchfloor');
  await button(page, 'Save Changes').click();
  await expect(page).toHaveURL(/view/);

  while (!page.url().endsWith('/news')) {
    await page.goBack();
    expect(page.url()).not.toMatch(/create|edit/);
  }
});

test('a slow save shows that it is working, and a failed one leaves the focus on its button', async ({
  page,
  network,
}) => {
  await page.goto('/advisories/create');
  await network.fail(/advisoryArticles$/, 'POST');
  const release = await network.hold(/advisoryArticles$/);
  await field(page, 'Title').fill('Slow');
  await page.keyboard.press('Enter');
  await expect(button(page, 'Save (Draft)')).toHaveAttribute('aria-disabled', 'true');
  await expect(field(page, 'Title')).toBeDisabled();
  release();
  await expect(text(page, 'Failed to create advisory.')).toBeVisible();
  await expect(button(page, 'Save (Draft)')).toBeFocused();
});
