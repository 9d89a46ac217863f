import { issueOf } from '#shared/brief-draft.ts';
import { expectAccessible } from './support/accessibility.ts';
import { button, content, field, heading, logIn, radio, text } from './support/screen.ts';
import { expect, test } from './support/test.ts';

// The draft and the issues belong to the whole portal, and can't be cleared.
test.use({ ownServer: {} });

const SAVE = /\/api\/brief-draft$/;
const judgements = (page) => field(page, 'Key judgements');
const line = (page, name) => page.getByRole('form', { name: 'Draft' }).getByRole('listitem', { name });
const preview = (page) => page.getByRole('region', { name: 'Preview' }).getByRole('article');
const dialog = (page) => page.getByRole('dialog');
const stored = async (api) => (await api.call('GET', '/api/brief-draft')).texts;
const addFlaw = (api, value) =>
  api.call('POST', '/api/brief-draft/lines', { kind: 'entity', type: 'cve', value });
const write = (api, changes) => api.call('PATCH', '/api/brief-draft', { formId: 'elsewhere', changes });
const expectSaved = (page) => expect(text(content(page), 'Saved')).toBeVisible();

async function open(page, api) {
  await api.call('POST', '/api/brief-draft/suggestions', { isFirst: true });
  await page.goto('/briefs/draft');
  await expectSaved(page);
}

test('a story, an article and entities are added from their own screens', async ({ page, api }) => {
  test.slow();
  await api.seed('cyber_news', [
    { title: 'Router botnet grows', source: 'Wire', date: new Date().toISOString() },
  ]);
  const article = await api.create('advisoryArticles', { title: 'Patch the gateway', draft: false });
  await api.create('advisoryArticles', { title: 'Suggested by itself', draft: false });
  for (const address of [
    '/desk',
    `/advisories/view/${article.id}`,
    '/countries/PE',
    '/entities/cve/CVE-2031-1001',
  ]) {
    await page.goto(address);
    await button(page, 'Add to brief').click();
    await expect(text(page, 'Added to the next brief.')).toBeVisible();
  }
  await button(page, 'Open the draft').click();
  for (const title of ['Router botnet grows', 'Patch the gateway', 'Peru', 'CVE-2031-1001'])
    await expect(line(page, title)).toContainText('Added by');
  await expect(line(page, 'Suggested by itself')).toContainText('Suggested');
});

test('the draft is edited and issued', async ({ page, api }) => {
  await addFlaw(api, 'CVE-2031-1000');
  await addFlaw(api, 'CVE-2031-1001');
  await api.call('POST', '/api/brief-draft/lines', { kind: 'entity', type: 'country', value: 'PE' });
  await open(page, api);

  await button(page, 'Review and issue').click();
  await expect(dialog(page)).toContainText('Write at least one key judgement.');
  await button(dialog(page), 'Cancel').click();

  await button(line(page, 'CVE-2031-1001'), 'Move up').click();
  await expect(preview(page)).toContainText(/CVE-2031-1001.*CVE-2031-1000/);
  await button(line(page, 'Peru'), 'Leave out').click();
  await expect(button(line(page, 'Peru'), 'Put in')).toBeVisible();
  await field(line(page, 'CVE-2031-1000'), 'Headline').fill('Home routers hide attacks');
  await field(line(page, 'CVE-2031-1000'), 'Comment').fill('Ours are not affected.');
  await judgements(page).fill('Risk is steady.');
  await expectSaved(page);
  await expectAccessible(page);

  await judgements(page).fill('Risk is rising.');
  await button(page, 'Review and issue').click();
  await expect(dialog(page)).toContainText('Risk is rising.');
  await expectAccessible(page);
  await button(dialog(page), 'Issue as TLP:AMBER').click();
  await expect(page).toHaveURL('/briefs/1');
  await expect(content(page)).toContainText(
    /Risk is rising.*Home routers hide attacks.*Ours are not affected/,
  );
  await expect(content(page)).not.toContainText('Peru');
});

test('an issue is listed, and returns to the draft when it is withdrawn', async ({ page, api }) => {
  await write(api, { judgements: 'Risk is rising.' });
  const draft = await api.call('GET', '/api/brief-draft');
  await api.call('POST', '/api/briefs', issueOf(draft, draft.texts));
  await page.goto('/briefs');
  await expect(page.getByRole('list', { name: 'Issues' })).toContainText('Risk is rising.');
  await expectAccessible(page);
  await button(page, 'Withdraw Brief No. 1').click();
  await button(dialog(page), 'Withdraw').click();
  await expect(text(page, 'No brief has been issued yet.')).toBeVisible();
  await button(page, 'Write the next issue').click();
  await expect(judgements(page)).toHaveValue('Risk is rising.');
});

test("a colleague's line and text arrive without disturbing the typing", async ({ page, api }) => {
  await open(page, api);
  await addFlaw(api, 'CVE-2031-1001');
  await write(api, { title: 'Their title' });
  await judgements(page).fill('Mine');
  await expect(field(page, 'Title')).toHaveValue('Their title');
  await expect(line(page, 'CVE-2031-1001')).toBeVisible({ timeout: 20_000 });
  await expect(judgements(page)).toBeFocused();
  expect(await stored(api)).toMatchObject({ title: 'Their title', judgements: 'Mine' });
});

test('two texts for one field are combined', async ({ page, api, problems }) => {
  problems.allow(/status of 409/);
  await open(page, api);
  await judgements(page).focus();
  const release = await holdSaves(page);
  await judgements(page).fill('Mine');
  await write(api, { judgements: 'Theirs' });
  release();
  await expect(button(page, 'Choose what to keep')).toBeVisible();
  await page.keyboard.type(', and more');
  await button(page, 'Choose what to keep').click();
  await radio(dialog(page), 'Combine both').check();
  await button(dialog(page), 'Save these choices').click();
  await expectSaved(page);
  await expect(judgements(page)).toHaveValue('Theirs\nMine, and more');
  expect((await stored(api)).judgements).toBe('Theirs\nMine, and more');
});

/** Keeps saves from the server, but not readings, until the returned function is called. */
async function holdSaves(page) {
  let resolve = () => {};
  const promise = new Promise<void>((release) => {
    resolve = release;
  });
  await page.route(SAVE, async (route) => {
    if (route.request().method() === 'PATCH') await promise;
    await route.fallback();
  });
  return resolve;
}

test("typing that begins during a save does not overwrite a colleague's text", async ({
  page,
  api,
  problems,
}) => {
  problems.allow(/status of 409/);
  await open(page, api);
  const release = await holdSaves(page);
  const sent = page.waitForRequest((request) => request.method() === 'PATCH');
  await field(page, 'Title').fill('My title');
  await sent;
  await write(api, { judgements: 'Theirs' });
  await judgements(page).fill('Mine');
  release();
  await expect(content(page)).toContainText('A colleague has also changed: Key judgements.');
  expect(await stored(api)).toMatchObject({ title: 'My title', judgements: 'Theirs' });
});

test('text that clashed is offered again after its tab was closed', async ({
  page,
  context,
  api,
  problems,
}) => {
  problems.allow(/status of 409/);
  const tab = await context.newPage();
  await open(tab, api);
  const release = await holdSaves(tab);
  await judgements(tab).fill('Mine');
  await write(api, { judgements: 'Theirs' });
  release();
  await expect(button(tab, 'Choose what to keep')).toBeVisible();
  await tab.close();

  await page.goto('/briefs/draft');
  await button(page, 'Add it to the draft').click();
  await expect(judgements(page)).toHaveValue('Theirs\nMine');
  await expectSaved(page);
  expect(await api.call('GET', '/api/brief-draft')).toMatchObject({
    refused: [],
    texts: { judgements: 'Theirs\nMine' },
  });
});

test('text that clashed is offered until the server has discarded it', async ({ page, api, network }) => {
  const { version } = (await api.call('GET', '/api/brief-draft')).texts;
  await write(api, { judgements: 'Theirs' });
  for (const formId of ['First', 'Second']) {
    const clashing = { formId, version, changes: { judgements: `${formId} thoughts` } };
    await expect(api.call('PATCH', '/api/brief-draft', clashing)).rejects.toThrow('409');
  }
  await open(page, api);
  const recover = await network.fail(SAVE, 'PATCH');
  await button(page, 'Discard it').click();
  await expect(page.getByText('It was not discarded.')).toBeVisible();
  recover();

  for (const offered of ['Second thoughts', 'First thoughts']) {
    await expect(text(page, offered)).toBeVisible();
    await button(page, 'Discard it').click();
    await expect(text(page, offered)).toBeHidden();
  }
  expect(await api.call('GET', '/api/brief-draft')).toMatchObject({
    refused: [],
    texts: { judgements: 'Theirs' },
  });
});

test('lost replies lose no text, and make one issue', async ({ page, api, network }) => {
  await open(page, api);
  await network.loseReply(SAVE);
  await judgements(page).fill('One');
  await expect(text(content(page), 'Not saved')).toBeVisible();
  await judgements(page).fill('One, and two');
  await expectSaved(page);

  await network.loseReply(/\/api\/briefs$/);
  await button(page, 'Review and issue').click();
  await button(dialog(page), 'Issue as TLP:AMBER').click();
  await expect(dialog(page)).toContainText('The server could not be reached.');
  await button(dialog(page), 'Issue as TLP:AMBER').click();
  await expect(page).toHaveURL('/briefs/1');
  expect(await api.call('GET', '/api/briefs')).toMatchObject({ total: 1, items: [{ lead: 'One, and two' }] });
});

test('text typed after the session ended is saved after signing in again', async ({ page, api, network }) => {
  await open(page, api);
  await network.endSessionBefore(() => judgements(page).fill('Typed too late'));
  await expect(button(page, 'Login')).toBeVisible();
  await logIn(page);
  await button(page, 'Open that page').click();
  await expect(judgements(page)).toHaveValue('Typed too late');
  await expectSaved(page);
  expect((await stored(api)).judgements).toBe('Typed too late');
});

test('a line that is added during the last look is shown before it is issued', async ({
  page,
  api,
  problems,
}) => {
  problems.allow(/status of 409/);
  await write(api, { judgements: 'Risk is steady.' });
  await open(page, api);
  await button(page, 'Review and issue').click();
  await expect(dialog(page)).toContainText('Risk is steady.');
  await addFlaw(api, 'CVE-2031-1001');
  await button(dialog(page), 'Issue as TLP:AMBER').click();
  await expect(dialog(page)).toContainText(/CVE-2031-1001.*The draft has changed since you looked/);
  await button(dialog(page), 'Issue as TLP:AMBER').click();
  await expect(page).toHaveURL('/briefs/1');
  await expect(content(page)).toContainText('CVE-2031-1001');
});

test('the view of a week is not called daily', async ({ page }) => {
  await page.goto('/brief?period=week');
  await expect(heading(page, 'Weekly Brief')).toBeVisible();
});
