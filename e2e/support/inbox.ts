import type { Locator, Page } from '@playwright/test';
import { button } from './screen.ts';

export const cards = (page: Page) => page.getByRole('list', { name: 'Alerts' }).locator('> li');
export const titles = (page: Page) => cards(page).getByRole('heading');
export const bell = (page: Page) => page.getByRole('banner').getByRole('link', { name: /^Alerts/ });
export const menuItem = (page: Page, name: string | RegExp) =>
  page.getByRole('menuitem', { name, exact: true });

/** Opens an incident's menu, and chooses each of the items in turn. */
export async function choose(incident: Locator, ...items: string[]): Promise<void> {
  await button(incident, 'More actions').click();
  for (const item of items) await menuItem(incident.page(), item).click();
}
