import type { Page } from '@playwright/test';
import { expectAccessible } from './support/accessibility.ts';
import { type Api, signIn } from './support/api.ts';
import {
  button,
  checkbox,
  columns,
  content,
  field,
  heading,
  openOwnPage,
  rows,
  text,
} from './support/screen.ts';
import { ADMIN, COLLEAGUE } from './support/server.ts';
import { expect, test } from './support/test.ts';

test.use({ ownServer: {} });

const ADVISORY = {
  id: 'one',
  title: 'Port strike',
  context: 'Old words',
  tags: ['Law Sector'],
  draft: false,
};
const dialog = (page: Page) => page.getByRole('dialog');
const card = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

async function idOf(api: Api, email: string): Promise<string> {
  return (await api.call('GET', '/api/people')).items.find((person) => person.email === email).id;
}

async function takeStep(page: Page, label: string, note = ''): Promise<void> {
  await button(content(page), label).click();
  await field(dialog(page), 'Note').fill(note);
  await button(dialog(page), label).click();
  await expect(dialog(page)).toBeHidden();
}

// The fixtures fail it if any screen asks for something that the server refuses a reader.
test("a reader's screens have nothing that they can't use", async ({ page, api, server }) => {
  const reader = { email: 'reader@example.test', password: COLLEAGUE.password };
  await server.command(['user', 'add', reader.email, '--role', 'reader'], reader.password);
  await api.seed('advisoryArticles', [
    ADVISORY,
    { ...ADVISORY, id: 'red', tlp: 'RED' },
    { ...ADVISORY, id: 'draft', draft: true },
  ]);
  await api.seed('cyber_news', [{ title: 'Strike spreads', link: 'https://news.example/1' }]);
  const place = { latitude: 10, longitude: 10 };
  await api.create('sites', { ...place, name: 'Depot', country: 'NG' });
  const report = {
    ...place,
    title: 'Blaze',
    category: 'Fire',
    level: 'severe',
    event_date: new Date().toISOString(),
  };
  const { id } = await api.call('POST', '/api/events/reports', report);
  await signIn(page.request, server.url, reader);

  const forWriters =
    /^(Alerts|Exchange|Watchlist|Daily Brief|My Work|Create|Edit|History|Report an|Write about|Correct|Withdraw|Send for|Add a|Trip)/;
  const screens = {
    [`/?event=${id}`]: () => page.getByText(ADMIN.email),
    '/advisories': () => text(page, 'Port strike'),
    '/advisories/view/one': () => page.getByText('names no CVE'),
    '/news': () => text(page, 'Strike spreads'),
    '/travel-advice': () => heading(page, 'Travel Advice'),
    '/ransom-victims': () => content(page).getByRole('status').first(),
    '/countries/NG': () => heading(page, 'In the news'),
    '/search?q=strike': () => page.getByText('Strike spreads'),
    '/account': () => heading(page, 'Sign-ins'),
    '/notifications': () => checkbox(page, 'Law Sector'),
  };
  for (const [address, loaded] of Object.entries(screens)) {
    await page.goto(address);
    await expect(loaded(), address).toBeVisible();
    await expect(button(page, forWriters), address).toHaveCount(0);
    await expect(
      page.getByText(/Our sites|Watch this country|API tokens|Daily Brief|hidden \(/i),
      address,
    ).toHaveCount(0);
  }
  await checkbox(page, 'Law Sector').check();
  await button(page, 'Save notifications').click();
  await expect(text(page, 'Notifications saved.')).toBeVisible();

  await page.goto('/advisories/edit/one');
  await expect(heading(page, 'Not for Readers')).toBeVisible();
});

test('choosing RED offers a restriction, whose view names its people and logs who opened it', async ({
  page,
  colleague,
  api,
  server,
}) => {
  await server.command(['user', 'add', 'heir@example.test'], COLLEAGUE.password);
  await server.command(['user', 'add', 'director@example.test', '--role', 'reader'], COLLEAGUE.password);
  await page.goto('/advisories/create');
  await field(page, 'Title').fill('Kidnap risk');
  await checkbox(page, 'Law Sector').check();
  await page.getByText('Marking, Countries and References').click();
  await page.getByLabel('TLP Marking').selectOption('RED');
  await expect(page.getByText('TLP:RED is meant for named people')).toBeVisible();
  await checkbox(page, 'Restrict to named people').check();
  await page.getByRole('combobox', { name: 'Restricted To' }).fill('direc');
  await page.getByRole('option', { name: 'director@example.test (reader)' }).click();
  await page.keyboard.press('Escape');
  await expectAccessible(page);
  await button(page, 'Create (Publish)').click();
  await expect(rows(page)).toContainText(['Restricted']);

  await button(rows(page), 'View').click();
  await expect(text(page, `${ADMIN.email}, director@example.test (reader)`)).toBeVisible();
  await expect(card(page, 'Opened By')).toContainText('Opened an advisory');
  await expectAccessible(page);
  await page.pdf();
  const [{ id }] = await api.list('advisoryArticles');
  const openings = () => api.call('GET', `/api/collections/advisoryArticles/${id}/openings`);
  await expect.poll(async () => (await openings()).items[0].action).toBe('Printed an advisory');

  await colleague.goto('/admin/users');
  await button(colleague, /^Hand over restricted article/).click();
  await dialog(colleague).getByLabel('Hand it to').selectOption('heir@example.test');
  await button(dialog(colleague), 'Hand over').click();
  await expect(card(colleague, 'Restricted articles')).toContainText('heir@example.test');
  await expect(colleague.getByText('Kidnap risk')).toHaveCount(0);

  await page.goto('/');
  await button(page, '1 notice').click();
  await expect(dialog(page)).toContainText(
    `${COLLEAGUE.email} handed a restricted article to heir@example.test`,
  );
  await expectAccessible(page);
  await button(dialog(page), 'Kidnap risk').click();
  await expect(button(page, '1 notice')).toBeHidden();
});

test('while review is required, the publish controls send for review, and a colleague decides', async ({
  page,
  colleague,
}) => {
  await page.goto('/admin/settings');
  await checkbox(page, 'Require a review').check();
  await button(page, 'Save settings').click();
  await expect(text(page, 'Settings saved.')).toBeVisible();
  await page.goto('/geo-political/other/create');
  await field(page, 'Title').fill('Port strike');
  await page.getByLabel('Reviewer').selectOption(COLLEAGUE.email);
  await button(page, 'Create (Send for Review)').click();
  await button(page, 'Open it').click();
  await expect(card(page, 'Waiting for Review')).toContainText('someone else must decide');
  await expect(button(page, /Publish/)).toHaveCount(0);

  await colleague.goto('/my-work');
  await expect(card(colleague, 'Waiting for my review')).toContainText('Port strike');
  await expectAccessible(colleague);
  await button(card(colleague, 'Waiting for my review'), 'View').click();
  await button(colleague, 'Add a comment').click();
  await field(colleague, 'New comment').fill('Which port?');
  await button(colleague, 'Mention a colleague').click();
  await colleague.getByRole('menuitem', { name: ADMIN.email }).click();
  await button(colleague, 'Comment').click();
  await expect(card(colleague, 'Comments')).toContainText(`Which port? @${ADMIN.email}`);
  await takeStep(colleague, 'Send Back', 'Name the port');

  await button(page, 'Edit').click();
  await field(page, 'Title').fill('Port Averly strike');
  await button(page, 'Save Changes').click();
  await expect(card(page, 'Sent Back').locator('ins')).toHaveText(/Averly/);
  await expect(card(page, 'Sent Back')).toContainText(`${COLLEAGUE.email} sent it back: Name the port`);
  await button(page, 'Send Again').click();
  await button(dialog(page), 'Send for Review').click();
  await expect(card(page, 'Waiting for Review')).toBeVisible();

  await colleague.reload();
  await expectAccessible(colleague);
  await takeStep(colleague, 'Approve and Publish');
  await expect(button(colleague, 'Unpublish')).toBeVisible();
  await colleague.emulateMedia({ media: 'print' });
  await expect(colleague.getByRole('article').getByText(`UTC by ${COLLEAGUE.email}`)).toBeVisible();
  await expect(colleague.getByText('Which port?')).toBeHidden();
});

test('changes to a published article wait for review, and the form goes on from them', async ({
  page,
  colleague,
  api,
}) => {
  await api.create('advisoryArticles', ADVISORY);
  await page.goto('/advisories/edit/one');
  await field(page, 'Context').fill('New words');
  await api.call('PATCH', '/api/settings', { reviewRequired: true });
  await expect(async () => {
    await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange', { bubbles: true })));
    await expect(button(page, 'Save Changes (Send for Review)')).toBeVisible({ timeout: 500 });
  }).toPass();
  await button(page, 'Save Changes (Send for Review)').click();
  await expect(text(page, 'Sent for review.')).toBeVisible();

  await page.goto('/advisories/edit/one');
  await expect(field(page, 'Context')).toHaveValue('New words');
  await field(page, 'Context').fill('Newer words');
  // Text that is recovered after a reload does not clash with the writer's own waiting changes.
  await expect(text(page, 'Unsaved text kept for you')).toBeVisible();
  page.once('dialog', (leaving) => leaving.accept());
  await page.reload();
  await button(page, 'Recover').click();
  await expect(field(page, 'Context')).toHaveValue('Newer words');
  await button(page, 'Save Changes (Send for Review)').click();
  await expect(text(page, 'Sent for review.')).toBeVisible();

  await colleague.goto('/advisories/view/one');
  await expect(card(colleague, 'Waiting for Review').locator('ins')).toHaveText('Newer');
  await expect(colleague.getByRole('article')).toContainText('Old words');
  await checkbox(colleague, 'Show the article with these changes, and their files').check();
  await expect(colleague.getByRole('article')).toContainText(/Draft.*Newer words/);
  await takeStep(colleague, 'Approve and Publish');
  await expect(colleague.getByRole('article')).toContainText('Newer words');
});

test('a pasted list is invited as readers, and each address that fails is named', async ({
  page,
  api,
  problems,
}) => {
  problems.allow(/status of 40[09]/);
  await page.goto('/admin/users');
  await button(page, 'Invite many').click();
  await field(page, 'Email addresses').fill(
    `Email\n"Finance, Head of" <finance@example.test>; legal@example.test\n${ADMIN.email}\nbroken@example`,
  );
  await expect(dialog(page)).toContainText('4 addresses. No address in: Email');
  await button(page, 'Invite all').click();
  await expect(dialog(page)).toContainText('2 people invited');
  await expect(dialog(page).getByRole('listitem')).toHaveText([
    /^admin@.*has an account already/,
    /^broken@example: .*must be an email address/,
  ]);
  await expect(dialog(page).locator('code')).toHaveText(
    /^finance@example.test\s+http\S+\s+legal@example.test\s+http\S+$/,
  );
  await expectAccessible(page);
  expect((await api.call('GET', '/api/invitations')).items.map(({ role }) => role)).toEqual([
    'reader',
    'reader',
  ]);
});

test('a list gains the details that are chosen, and My Work has what is due', async ({ page, api }) => {
  const restricted = { readers: [await idOf(api, ADMIN.email)], reviewDueOn: '2020-01-31' };
  await api.create('advisoryArticles', { ...ADVISORY, ...restricted });
  await api.create('geoArticles', { title: 'Half done' });
  await api.create('suppliers', { name: 'Heronworks' });
  await api.seed('ransomlook_news', [{ victim: 'Heronworks', date: new Date().toISOString() }]);
  const [alert] = (await api.call('GET', '/api/collections/alerts')).items;
  await api.call('PATCH', `/api/collections/alerts/${alert.id}`, { assignee: ADMIN.email });

  await page.goto('/advisories');
  await button(page, 'Details').click();
  for (const name of ['Marking', 'Author', 'Date']) await checkbox(page, name).check();
  await page.reload();
  await expect(columns(page)).toHaveCount(5);
  await expect(rows(page)).toContainText([`${ADMIN.email}TLP:AMBER`]);

  await openOwnPage(page, 'My Work');
  await expect(card(page, 'My drafts')).toContainText('Half done');
  await expect(card(page, 'Incidents assigned to me')).toContainText('Heronworks');
  await expect(card(page, 'Past their review-by date')).toContainText('Port strike');
});

test('unpublishing from the form keeps the waiting changes that it shows', async ({
  page,
  colleague,
  api,
}) => {
  await api.create('advisoryArticles', ADVISORY);
  const path = '/api/collections/advisoryArticles/one';
  await colleague.request.post(`${path}/review`, {
    data: { action: 'request', changes: { context: 'New words' } },
  });
  await page.goto('/advisories/edit/one');
  await checkbox(page, 'Published?').uncheck();
  await button(page, 'Save Changes').click();
  await expect(text(page, 'Draft saved.')).toBeVisible();
  expect(await api.call('GET', path)).toMatchObject({ draft: true, context: 'New words' });
  expect((await (await colleague.request.get('/api/unsaved')).json()).total).toBe(0);
});
