import { expect, type Locator, type Page } from '@playwright/test';
import { type Account, ADMIN, type Server } from './server.ts';

type Scope = Page | Locator;

// The specification's texts are matched whole, and with their case.
export const text = (scope: Scope, words: string) => scope.getByText(words, { exact: true });
export const heading = (scope: Scope, name: string) => scope.getByRole('heading', { name, exact: true });
export const radio = (scope: Scope, name: string) => scope.getByRole('radio', { name, exact: true });
export const checkbox = (scope: Scope, name: string) => scope.getByRole('checkbox', { name, exact: true });
export const field = (scope: Scope, name: string) => scope.getByRole('textbox', { name, exact: true });

/** What the specification calls a button is a link wherever it only leads to another address. */
export const button = (scope: Scope, name: string | RegExp) =>
  scope.getByRole('button', { name, exact: true }).or(scope.getByRole('link', { name, exact: true }));

export const content = (page: Page) => page.getByRole('main');
export const sidebar = (page: Page) =>
  page.getByRole('complementary', { name: 'Sidebar' }).or(page.getByRole('dialog', { name: 'Menu' }));
export const profile = (page: Page) => page.getByRole('button', { name: /^Your pages/ });
export async function openOwnPage(page: Page, name: string) {
  await profile(page).click();
  await button(page.getByRole('navigation', { name: 'Your pages' }), name).click();
}
export async function openAdminPage(page: Page, name: string) {
  await button(sidebar(page), 'Admin').click();
  await button(sidebar(page), name).click();
}
export const searchBox = (page: Page) => page.getByRole('banner').getByRole('searchbox');
export const columns = (scope: Scope) => scope.getByRole('columnheader');
export const rows = (scope: Scope) => scope.locator('tbody tr');
export const cells = (row: Locator) => row.locator('td, th');
export const firstColumn = (scope: Scope) => rows(scope).locator('> :first-child');

export async function logIn(page: Page, { email, password }: Account = ADMIN): Promise<void> {
  await page.getByPlaceholder('Email address', { exact: true }).fill(email);
  await page.getByPlaceholder('Password', { exact: true }).fill(password);
  await button(page, 'Login').click();
}

export async function openFilter(page: Page): Promise<void> {
  await button(content(page), /^Filter/).click();
}

/** Asserts which radio buttons a group offers, in order. */
export async function expectChoices(page: Page, group: string, names: string[]): Promise<void> {
  const radios = page.getByRole('radiogroup', { name: group }).getByRole('radio');
  await expect(radios).toHaveCount(names.length);
  for (const [index, name] of names.entries()) await expect(radios.nth(index)).toHaveAccessibleName(name);
}

export async function expectRedText(message: Locator): Promise<void> {
  await expect(message).toBeVisible();
  const colour = await message.evaluate((element) => getComputedStyle(element).color);
  const [red = 0, green = 0, blue = 0] = colour.match(/\d+/g)?.map(Number) ?? [];
  expect(red - Math.max(green, blue), `${colour} is red`).toBeGreaterThan(80);
}

/** Clicks a control that opens another site in a new tab. The test answers for that site. */
export async function openOutside(page: Page, control: Locator) {
  await page
    .context()
    .route(/^https:/, (route) => route.fulfill({ contentType: 'text/html', body: 'Outside' }));
  const [tab] = await Promise.all([page.context().waitForEvent('page'), control.click()]);
  await tab.waitForURL(/^https:/);
  const seen = await tab.evaluate(() => ({
    url: location.href,
    hasOpener: window.opener !== null,
    referrer: document.referrer,
  }));
  await tab.close();
  return seen;
}

/** With the sign-in that the demo prints. */
export async function logInToDemo(page: Page, server: Server): Promise<void> {
  await expect.poll(server.output).toMatch(/Password: +\S+\n/);
  const [, email = '', password = ''] = /Email: +(\S+)\s+Password: +(\S+)/.exec(server.output()) ?? [];
  await page.goto('/login');
  await logIn(page, { email, password });
  await expect(heading(page, 'Global Intelligence Map')).toBeVisible();
}
