import type { Page } from '@playwright/test';
import { startProvider, type TestProvider } from '#server/features/accounts/sso/testing/provider.ts';
import { sentLink } from '#shared/sent-links.ts';
import { expectAccessible } from './support/accessibility.ts';
import { SIGNED_OUT } from './support/problems.ts';
import { button, heading, logIn, openAdminPage, rows, text } from './support/screen.ts';
import { expect, test as portalTest } from './support/test.ts';

const LABEL = 'Log in with Example ID';
const REFUSED = /Single sign-on did not let you in/;

const test = portalTest.extend<{ provider: TestProvider }>({
  provider: async ({ playwright: _ }, use) => {
    const provider = await startProvider();
    await use(provider);
    provider.stop();
  },
  ownServer: ({ provider }, use) => use({ settings: provider.settings }),
  // Under another name than the provider's, so that the browser treats the two as different sites.
  baseURL: async ({ server, provider }, use) => {
    const url = server.url.replace('127.0.0.1', 'localhost');
    provider.open(url);
    await use(url);
  },
  signedIn: false,
});

async function signInAs(page: Page, person: string, address = '/login'): Promise<void> {
  // The last person's page would be refused what it is still asking for.
  await page.goto('about:blank');
  await page.context().clearCookies();
  await page.goto(address);
  await button(page, LABEL).click();
  await page.getByLabel('Person').fill(person);
  await button(page, 'Continue').click();
}

test('someone in the allowed domain, and an invited admin, sign in', async ({ page, api, server }) => {
  await signInAs(page, 'ana@staff.example');
  await expect(text(page, 'ana@staff.example')).toBeVisible();
  await expect(page).toHaveURL('/');

  await api.call('POST', '/api/invitations', { email: 'ben@partner.example', role: 'admin' });
  await signInAs(page, 'ben@partner.example');
  await expect(text(page, 'ben@partner.example')).toBeVisible();
  expect((await api.call('GET', '/api/users')).items).toMatchObject([
    { email: 'admin@example.test' },
    { email: 'ana@staff.example', role: 'user', hasPassword: false },
    { email: 'ben@partner.example', role: 'admin', hasPassword: false },
  ]);
  expect((await api.call('GET', '/api/invitations')).items).toEqual([]);
  expect(server.output()).not.toMatch(/eyJ|client secret/);
});

test('strangers, unverified addresses and disabled users are refused', async ({
  page,
  api,
  server,
  provider,
}) => {
  await server.command(['user', 'add', 'gone@staff.example'], 'another long password\n');
  await server.command(['user', 'disable', 'gone@staff.example']);
  provider.people.unverified = { email: 'ana@staff.example', email_verified: false };

  for (const person of ['eve@elsewhere.example', 'unverified', 'gone@staff.example']) {
    await signInAs(page, person);
    await expect(page.getByText(REFUSED), person).toBeVisible();
    await expect(page).toHaveURL('/login?sso=failed');
  }
  await expectAccessible(page);
  expect((await api.call('GET', '/api/users')).total).toBe(2);
});

test('after cancelling, or with the provider down, a password still works', async ({ page, provider }) => {
  await page.goto('/login');
  await button(page, LABEL).click();
  await button(page, 'Cancel').click();
  await expect(page.getByText(REFUSED)).toBeVisible();

  provider.stop();
  await logIn(page);
  await expect(text(page, 'admin@example.test')).toBeVisible();
});

test('a link that the portal sent leads to its page through the provider', async ({ page, baseURL }) => {
  await signInAs(page, 'ana@staff.example', sentLink(String(baseURL), '/notifications'));
  await expect(heading(page, 'Notifications')).toBeVisible();
  await expect(page).toHaveURL('/notifications');
});

test('an admin sees who uses single sign-on, and unlinks them', async ({ page, problems }) => {
  problems.allow(SIGNED_OUT);
  await signInAs(page, 'ana@staff.example');
  await button(page, 'Log Out').click();
  await logIn(page);
  await openAdminPage(page, 'Users');
  const ana = rows(page).filter({ hasText: 'ana@staff.example' });
  await expect(ana).toContainText('Single sign-on');

  await button(page, 'Manage ana@staff.example').click();
  await page.getByRole('menuitem', { name: 'Unlink single sign-on' }).click();
  await button(page.getByRole('dialog'), 'Unlink single sign-on').click();
  await expect(ana).toContainText('No password');
});
