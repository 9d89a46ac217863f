import { createHmac } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { sentLink } from '#shared/sent-links.ts';
import { expectAccessible } from './support/accessibility.ts';
import { type Api, signIn } from './support/api.ts';
import { SIGNED_OUT } from './support/problems.ts';
import {
  button,
  content,
  field,
  heading,
  logIn,
  openAdminPage,
  openOwnPage,
  profile,
  radio,
  rows,
  sidebar,
} from './support/screen.ts';
import { ADMIN, COLLEAGUE } from './support/server.ts';
import { expect, test } from './support/test.ts';

const ANALYST = { email: 'analyst@example.test', password: 'seven quiet lanterns' };
const NEW_PASSWORD = 'nine restless harbours';
const REFUSED = /status of 40[03]/;

const dialog = (page: Page) => page.getByRole('dialog');
const row = (page: Page, words: string) => rows(content(page)).filter({ hasText: words });

/** Plays the authenticator app (RFC 6238). A code works once, so a second use takes the next step's. */
function appCode(key: string, stepsAhead = 0): string {
  const bits = [...key.replace(/[ =]/g, '')]
    .map((letter) => 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'.indexOf(letter).toString(2).padStart(5, '0'))
    .join('');
  const secret = Buffer.from(bits.match(/.{8}/g)?.map((byte) => Number.parseInt(byte, 2)) ?? []);
  const step = Buffer.alloc(8);
  step.writeBigUInt64BE(BigInt(Math.floor(Date.now() / 30_000) + stepsAhead));
  const digest = createHmac('sha1', secret).update(step).digest();
  const number = digest.readUInt32BE(digest.readUInt8(19) & 15) & 0x7fffffff;
  return String(number % 1_000_000).padStart(6, '0');
}

async function addAnalyst(api: Api): Promise<void> {
  const { link } = await api.call('POST', '/api/invitations', { email: ANALYST.email, role: 'user' });
  await api.call('POST', '/api/auth/link/password', {
    token: link.split('#')[1],
    password: ANALYST.password,
  });
}

async function manage(page: Page, email: string, action: string): Promise<void> {
  await button(page, `Manage ${email}`).press('Enter');
  await expect(page.getByRole('menuitem').first()).toBeFocused();
  await page.getByRole('menuitem', { name: action, exact: true }).press('Enter');
  await expect(button(dialog(page), 'Cancel')).toBeFocused();
  await button(dialog(page), action).press('Enter');
}

async function takeSecret(page: Page): Promise<string> {
  await expect(button(page, 'Copy')).toBeFocused();
  await expectAccessible(page);
  const secret = await page.locator('code').innerText();
  await button(page, 'Done').click();
  return secret;
}

async function enrol(page: Page, password: string) {
  await page.getByLabel('Current password').fill(password);
  await button(page, 'Continue').click();
  await expect(page.getByRole('img', { name: 'QR code of the key' })).toBeVisible();
  await expectAccessible(page);
  const key = await page.locator('code').innerText();
  await enterCode(page, appCode(key));
  return { key, recoveryCodes: (await takeSecret(page)).split('\n') };
}

async function enterCode(page: Page, code: string): Promise<void> {
  await field(page, 'Code').fill(code);
  await page.keyboard.press('Enter');
}

test.use({ ownServer: {} });
test.beforeEach(({ problems }) => problems.allow(SIGNED_OUT));

test('an invitation leads to a first sign-in, and works once', async ({ page, problems }) => {
  problems.allow(REFUSED);
  await page.goto('/news');
  await openAdminPage(page, 'Users');
  await button(page, 'Invite user').click();
  await field(page, 'Email address').fill(ANALYST.email);
  await button(dialog(page), 'Invite').click();
  const link = await takeSecret(page);
  await expect(button(page, 'Invite user')).toBeFocused();
  await expect(page.getByRole('table', { name: 'Open invitations' })).toContainText(ANALYST.email);
  await button(page, 'Log Out').click();
  await expect(page).toHaveURL('/login');

  await page.goto(link);
  await expect(field(page, 'Email address')).toHaveValue(ANALYST.email);
  await page.getByLabel('New password').fill('short');
  await button(page, 'Create account').click();
  await expect(page.getByRole('alert')).toContainText('8 to 256 characters');
  await expectAccessible(page);
  await page.getByLabel('New password').fill(ANALYST.password);
  await button(page, 'Create account').click();
  await expect(profile(page)).toHaveText(ANALYST.email);
  await expect(button(sidebar(page), 'Admin')).toHaveCount(0);

  await page.goto(link);
  await expect(heading(page, "This Link Can't Be Used")).toBeVisible();
});

test('an admin disables, enables and resets a user, but stays the last admin', async ({
  page,
  api,
  request,
  server,
  problems,
}) => {
  problems.allow(/status of 409/);
  await addAnalyst(api);
  await signIn(request, server.url, ANALYST);
  await page.goto('/admin/users');

  await manage(page, ANALYST.email, 'Disable');
  await expect(row(page, ANALYST.email)).toContainText('Disabled');
  await expect(button(page, `Manage ${ANALYST.email}`)).toBeFocused();
  expect((await request.get('/api/portal')).status()).toBe(401);
  await manage(page, ANALYST.email, 'Enable');
  await expect(row(page, ANALYST.email)).toContainText('Active');

  await manage(page, ADMIN.email, 'Make ordinary user');
  await expect(dialog(page).getByRole('alert')).toContainText(/admin/i);
  await page.keyboard.press('Escape');

  await manage(page, ANALYST.email, 'Reset password');
  await page.goto(await takeSecret(page));
  await page.getByLabel('New password').fill(NEW_PASSWORD);
  await button(page, 'Save password').click();
  await expect(profile(page)).toHaveText(ANALYST.email);
});

test('a user ends another sign-in and changes their password', async ({
  page,
  request,
  server,
  problems,
}) => {
  problems.allow(REFUSED);
  await signIn(request, server.url);
  await page.goto('/news');
  await openOwnPage(page, 'Account');
  await button(page, /^End the sign-in/).click();
  await expect(rows(page.getByRole('table', { name: 'Sign-ins' }))).toHaveText([/This browser/]);
  expect((await request.get('/api/portal')).status()).toBe(401);

  await button(page, 'Change password').click();
  await page.getByLabel('Current password').fill('not the password');
  await page.getByLabel('New password').fill(NEW_PASSWORD);
  await page.keyboard.press('Enter');
  await expect(dialog(page).getByRole('alert')).toBeVisible();
  await page.getByLabel('Current password').fill(ADMIN.password);
  await page.keyboard.press('Enter');
  await expect(page.getByText('Your password has been changed.')).toBeVisible();
  await signIn(request, server.url, { ...ADMIN, password: NEW_PASSWORD });
});

test("once enrolled, signing in takes the app's code or a recovery code", async ({ page }) => {
  await page.goto('/account');
  await button(page, 'Set up').click();
  const { key, recoveryCodes } = await enrol(page, ADMIN.password);
  await expect(content(page)).toContainText(`Recovery codes left: ${recoveryCodes.length}.`);

  await button(page, 'Log Out').click();
  await logIn(page);
  await enterCode(page, appCode(key, 10));
  await expect(page.getByRole('alert')).toBeVisible();
  await expectAccessible(page);
  await enterCode(page, appCode(key, 1));
  await button(page, 'Log Out').click();
  await logIn(page);
  await enterCode(page, recoveryCodes[0] ?? '');
  await openOwnPage(page, 'Account');
  await expect(content(page)).toContainText(`Recovery codes left: ${recoveryCodes.length - 1}.`);

  await button(page, 'Turn off').click();
  await page.getByLabel('Current password').fill(ADMIN.password);
  await enterCode(page, recoveryCodes[1] ?? '');
  await expect(button(page, 'Set up')).toBeVisible();
});

test('requiring a second factor leads to enrolment, and then back', async ({ page, problems }) => {
  problems.allow(REFUSED);
  await page.goto('/admin/users');
  await page.getByRole('switch', { name: 'Require a second factor' }).click();
  await expect(heading(page, 'Set Up a Second Factor')).toBeVisible();
  await expect(sidebar(page)).toHaveCount(0);
  await enrol(page, ADMIN.password);
  await expect(row(page, ADMIN.email)).toContainText('Password and second factor');
  await expect(page.getByRole('switch')).toBeChecked();
});

test('a user who is at work when it becomes required is led to enrolment', async ({
  page,
  api,
  problems,
}) => {
  problems.allow(REFUSED);
  await page.goto('/account');
  await expect(page.getByText('No tokens yet.')).toBeVisible();
  await api.call('PUT', '/api/sign-in-policy', { requireSecondFactor: true });
  await button(sidebar(page), 'News').click();
  await expect(heading(page, 'Set Up a Second Factor')).toBeVisible();
});

test('a token is shown once, and works until it is revoked', async ({ page, request }) => {
  await page.goto('/account');
  await button(page, 'New token').click();
  await field(page, 'Name').fill('Scraper');
  await radio(page, 'Read and write').check();
  await page.getByLabel('TLP ceiling').selectOption('AMBER');
  await page.getByLabel('Lifetime').selectOption('7 days');
  await button(page, 'Create token').click();
  const token = await takeSecret(page);
  const read = () =>
    request.get('/api/collections/cyber_news', { headers: { authorization: `Bearer ${token}` } });

  const lastDay = new Date(Date.now() + 7 * 86_400_000).toLocaleDateString('en-GB', { timeZone: 'UTC' });
  await expect(row(page, 'Scraper')).toContainText(`Read and writeTLP:AMBERUntil ${lastDay}`);
  await expect(page.locator('body')).not.toContainText(token);
  expect((await read()).status()).toBe(200);

  await button(page, 'Revoke Scraper').click();
  await button(page, 'Revoke token').click();
  await expect(page.getByText('No tokens yet.')).toBeVisible();
  expect((await read()).status()).toBe(401);
});

test('a double click makes one token, and so does trying again after a lost reply', async ({
  page,
  api,
  request,
  network,
}) => {
  const tokenNames = async () =>
    (await api.call('GET', '/api/tokens')).items.map(({ name }: { name: string }) => name);
  await page.goto('/account');
  await button(page, 'New token').click();
  await field(page, 'Name').fill('Clicked twice');
  await button(page, 'Create token').dblclick({ delay: 60 });
  await takeSecret(page);
  expect(await tokenNames()).toEqual(['Clicked twice']);

  await button(page, 'New token').click();
  await field(page, 'Name').fill('Tried twice');
  await network.loseReply(/\/api\/tokens/);
  await button(page, 'Create token').click();
  await expect(dialog(page).getByRole('alert')).toContainText('could not be reached');
  await button(page, 'Create token').click();
  const headers = { authorization: `Bearer ${await takeSecret(page)}` };
  expect(await tokenNames()).toEqual(['Tried twice', 'Clicked twice']);
  expect((await request.get('/api/collections/cyber_news', { headers })).status()).toBe(200);
});

test('a password change whose reply was lost is not called a wrong password', async ({
  page,
  network,
  problems,
}) => {
  problems.allow(REFUSED);
  await page.goto('/account');
  await button(page, 'Change password').click();
  await page.getByLabel('Current password').fill(ADMIN.password);
  await page.getByLabel('New password').fill(NEW_PASSWORD);
  await network.loseReply(/\/api\/account\/password/);
  await button(dialog(page), 'Change password').click();
  await expect(dialog(page).getByRole('alert')).toContainText('could not be reached');
  await page.getByLabel('New password').press('Enter');
  await expect(dialog(page).getByRole('alert')).toContainText('probably changed it already');
});

test('an invitation whose acceptance lost its reply leads to the login page', async ({
  page,
  api,
  context,
  network,
  problems,
}) => {
  problems.allow(REFUSED);
  const { link } = await api.call('POST', '/api/invitations', { email: ANALYST.email, role: 'user' });
  await context.clearCookies();
  await page.goto(link);
  await page.getByLabel('New password').fill(ANALYST.password);
  await network.loseReply(/\/api\/auth\/link\/password/);
  await button(page, 'Create account').click();
  await expect(page.getByRole('alert')).toContainText('could not be reached');
  await page.getByLabel('New password').press('Enter');
  await expect(page.getByRole('alert')).toContainText('Log in with the password that you chose');
  await page.getByRole('link', { name: 'Go to the login page' }).click();
  await logIn(page, ANALYST);
  await expect(profile(page)).toHaveText(ANALYST.email);
});

test('disabling a colleague voids their invitation and ends their token', async ({ page, colleague }) => {
  await colleague.goto('/admin/users');
  await button(colleague, 'Invite user').click();
  await field(colleague, 'Email address').fill('r&d@old.example');
  await colleague.getByLabel('Role').selectOption('Admin');
  await button(dialog(colleague), 'Invite').click();
  const link = await takeSecret(colleague);
  await colleague.request.post('/api/tokens', { data: { name: 'Scraper' } });
  await colleague.goto('about:blank');

  await page.goto('/admin/users');
  await expect(row(page, 'r&d@old.example')).toContainText(COLLEAGUE.email);
  await manage(page, COLLEAGUE.email, 'Disable');
  await expect(row(page, 'r&d@old.example')).toBeHidden();
  await manage(page, COLLEAGUE.email, 'Enable');
  await expect(row(page, COLLEAGUE.email)).toContainText('Active');
  await openOwnPage(page, 'Account');
  await expect(row(page, 'Scraper')).toContainText('Ended');
  await expectAccessible(page);
  expect((await page.request.post('/api/auth/link', { data: { token: link.split('#')[1] } })).status()).toBe(
    403,
  );
});

test("Users says who has no password, and offers no reset of one's own", async ({ page, api }) => {
  await addAnalyst(api);
  await page.goto('/admin/users');
  await manage(page, ANALYST.email, 'Reset password');
  await takeSecret(page);
  await expect(row(page, ANALYST.email)).toContainText('No password');
  await button(page, `Manage ${ADMIN.email}`).click();
  await expect(page.getByRole('menuitem')).toHaveText(['Make ordinary user', 'End sign-ins', 'Disable']);
});

test('requiring a second factor first names the tokens that it stops', async ({ page, api, problems }) => {
  problems.allow(REFUSED);
  await api.call('POST', '/api/tokens', { name: 'Scraper' });
  await page.goto('/admin/users');
  await page.getByRole('switch').click();
  await expect(dialog(page)).toContainText(`Scraper, of ${ADMIN.email}`);
  await expectAccessible(page);
  await button(page, 'Cancel').click();
  expect(await api.call('GET', '/api/sign-in-policy')).toMatchObject({ requireSecondFactor: false });

  await page.getByRole('switch').click();
  await button(page, 'Require it').click();
  await expect(heading(page, 'Set Up a Second Factor')).toBeVisible();
});

test('a required enrolment that has lapsed can be started again', async ({
  page,
  api,
  context,
  server,
  problems,
}) => {
  problems.allow(/status of 40[39]/);
  await api.call('PUT', '/api/sign-in-policy', { requireSecondFactor: true });
  await page.goto('/news');
  await page.getByLabel('Current password').fill(ADMIN.password);
  await button(page, 'Continue').click();
  const key = await page.locator('code').innerText();
  // The key waits on its sign-in, so a new one ends it as time would.
  await signIn(context.request, server.url);
  await enterCode(page, appCode(key));
  await expect(page.getByRole('alert')).toContainText('has expired');
  await button(page, 'Start again').click();
  await enrol(page, ADMIN.password);
  await expect(heading(page, 'News')).toBeVisible();
});

test('an enrolment whose reply was lost is not called expired', async ({ page, network, problems }) => {
  problems.allow(/status of 409/);
  await page.goto('/account');
  await button(page, 'Set up').click();
  await page.getByLabel('Current password').fill(ADMIN.password);
  await button(page, 'Continue').click();
  await network.loseReply(/second-factor\/confirm/);
  await enterCode(page, appCode(await page.locator('code').innerText()));
  await expect(page.getByRole('alert')).toContainText('could not be reached');
  await button(page, 'Turn on').click();
  await expect(page.getByRole('alert')).toContainText('already on');
  await button(page, 'Done').click();
  await expect(button(page, 'New recovery codes')).toBeVisible();
});

test('a link that the portal sent leads to its page through the second factor', async ({ page, server }) => {
  await page.goto('/account');
  await button(page, 'Set up').click();
  const { key } = await enrol(page, ADMIN.password);
  await button(page, 'Log Out').click();
  await expect(page).toHaveURL('/login');

  await page.goto(sentLink(server.url, '/brief?period=week'));
  await logIn(page);
  await enterCode(page, appCode(key, 1));
  await expect(page).toHaveURL('/brief?period=week');
});

test('the audit record is paged, filtered by its address, and exported as filtered', async ({
  page,
  api,
}) => {
  await api.call('POST', '/api/tokens', { name: 'Dashboard' });
  for (let count = 0; count < 51; count++) await api.create('advisoryArticles', { title: 'Example' });
  await page.goto('/admin/audit');
  await expect(rows(page)).toHaveCount(50);
  await button(page, 'Next').click();
  await expect(row(page, 'Dashboard')).toContainText(ADMIN.email);

  await page.getByLabel('Area').selectOption('Account');
  await field(page, 'Narrow by text').fill('dashboard');
  await expect(page).toHaveURL('/admin/audit?area=account&q=dashboard');
  await page.reload();
  await expect(rows(page)).toHaveText([/Created an API token/]);

  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export CSV').click()]);
  const lines = (await readFile(await download.path(), 'utf8')).trim().split('\n');
  expect(lines.slice(1)).toEqual([expect.stringContaining('Dashboard')]);

  await page.getByLabel('To (UTC)').fill('2020-01-01');
  await expect(page.getByText('No entry matches these filters.')).toBeVisible();
});

test("an admin's sidebar fits a screen 900 pixels high", async ({ page, api }) => {
  await api.call('PATCH', '/api/settings', { trashDays: 7 });
  await page.setViewportSize({ width: 1440, height: 900 });
  await page.goto('/account');
  await expect(sidebar(page).getByRole('link', { name: 'Trash' })).toBeVisible();
  await expect(button(sidebar(page), 'Admin')).toBeInViewport({ ratio: 1 });
  await button(sidebar(page), 'Admin').click();
  await expect(button(sidebar(page), 'Settings')).toBeInViewport({ ratio: 0.9 });
});

test('a long entry of the audit record is cut until it is asked for', async ({ page, api }) => {
  const titles = Array.from(
    { length: 12 },
    (_, index) => `An invented headline of some length, number ${index}`,
  );
  await api.seed(
    'cyber_news',
    titles.map((title) => ({ title })),
  );
  await page.goto('/admin/audit?q=invented+headline');
  await expect(rows(page)).toHaveText([/number 0/]);
  await expect(rows(page)).not.toContainText('number 11');
  await button(page, 'Show all').click();
  await expect(rows(page)).toContainText('number 11');
});

test('the profile opens the personal pages, by keyboard too', async ({ page }) => {
  await page.goto('/account');
  await expect(button(page, 'Notifications')).toBeHidden();
  await profile(page).press('Enter');
  await expect(page.getByRole('navigation', { name: 'Your pages' }).getByRole('link')).toHaveText([
    'My Work',
    'Notifications',
    'Account',
  ]);
  await expectAccessible(page);
  await page.keyboard.press('Tab');
  await expect(button(page, 'My Work')).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(profile(page)).toBeFocused();

  await openOwnPage(page, 'Notifications');
  await expect(page).toHaveURL('/notifications');
  await expect(button(page, 'My Work')).toBeHidden();
});
