import type { Locator, Page } from '@playwright/test';
import { kevFile } from '#server/sources/fixtures/reference-files.ts';
import { expectAccessible } from './support/accessibility.ts';
import type { Api } from './support/api.ts';
import { bell, cards, choose, menuItem, titles } from './support/inbox.ts';
import { test } from './support/publisher.ts';
import { button, content, field, heading, text } from './support/screen.ts';
import { ADMIN, COLLEAGUE } from './support/server.ts';
import { expect } from './support/test.ts';

test.use({ ownServer: {} });

const MAIN_SHOCK = 'M 6.7 - 14 km SW of Puerto Madero, Mexico';
const MINUTE = 60_000;
const day = (ahead: number) => new Date(Date.now() + ahead * 24 * 60 * MINUTE).toISOString().slice(0, 10);
/** About 11 km for each step north of the earthquake. */
const north = (steps: number) => ({ latitude: 14.6 + steps / 10, longitude: -92.5 });

const people = (scope: Page | Locator) =>
  scope.getByRole('list', { name: 'Our people' }).getByRole('listitem');
const log = (scope: Page | Locator) => scope.getByRole('list', { name: 'Log' }).getByRole('listitem');
const answer = (page: Page, name: string, state: string) =>
  button(page.getByRole('group', { name: `Roll call: ${name}` }), state);
const stored = async (api: Api) => (await api.call('GET', '/api/incidents?status=all')).items;

function shock(api: Api, magnitude: number, minutesAgo: number) {
  return api.create('scraped_events', {
    title: MAIN_SHOCK.replace('6.7', String(magnitude)),
    category: 'Geological',
    severity: `M ${magnitude}`,
    magnitude,
    event_date: new Date(Date.now() - minutesAgo * MINUTE).toISOString(),
    source: 'Quakes',
    link: 'https://quakes.example/event',
    ...north(0),
  });
}

/** Five watches and three shocks. */
async function earthquake(api: Api): Promise<void> {
  await api.seed('sites', [
    { name: 'Hill depot', ...north(5) },
    {
      name: 'Coast plant',
      ...north(2),
      people: '380 people. Gate +44 20 7946 0100, manager +44 7700 900100',
    },
    { name: 'Sales office', ...north(7), people: '12 people' },
  ]);
  const trip = (traveller: string, steps: number, from: number) => ({
    traveller,
    contact: `+44 7700 90020${steps}`,
    legs: [{ place: 'Tapachula', ...north(steps), from: day(from), to: day(from + 4) }],
  });
  await api.seed('trips', [trip('Auditor', 3, -2), trip('Trainer', 1, 5)]);
  await shock(api, 6.7, 40);
  await shock(api, 5.6, 30);
  await shock(api, 5.8, 20);
}

async function collectFlaws(api: Api, url: string): Promise<void> {
  const { id } = await api.call('POST', '/api/sources', { kind: 'kev', name: 'Flaws', url });
  await api.call('POST', `/api/sources/${id}/run`);
}

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 664 }, isMobile: true, hasTouch: true });

  test('the gravest card is whole on the first screen, and the roll call is taken from it', async ({
    page,
    api,
  }) => {
    await api.create('suppliers', { name: 'Acme' });
    await earthquake(api);
    await api.seed('ransomlook_news', [{ victim: 'Acme' }]);
    await page.goto('/alerts');
    await expect(titles(page)).toHaveText([MAIN_SHOCK, /Acme/]);
    await expect(bell(page)).toHaveAccessibleName('Alerts: 2 open');
    const card = cards(page).first();
    await expect(card).toBeInViewport({ ratio: 1 });
    await expect(people(card)).toHaveText([
      /^Coast plant22 km · 380 people/,
      /^Auditor33 km · in Tapachula now/,
      /^Hill depot56 km/,
    ]);
    await expect(button(card, /^(Acknowledge|Confirm|Dismiss|Add note)$/)).toHaveText(['Acknowledge']);
    await expectAccessible(page);

    await expect(button(card, /^Call Auditor/)).toHaveAttribute('href', 'tel:+447700900203');
    await button(card, 'Call Coast plant').tap();
    await expect(menuItem(page, /7700 900100/)).toHaveAttribute('href', 'tel:+447700900100');
    await page.keyboard.press('Escape');

    await button(card, 'Roll call: Coast plant').tap();
    await expectAccessible(page);
    await menuItem(page, 'Affected').tap();
    await expect(button(card, 'Affected: Coast plant')).toBeVisible();
    await expect(card).toContainText('Acknowledged by you');
    await button(card, 'Add note').tap();
    await field(page, 'Note').fill('The roof of the east hall is down. '.repeat(5));
    await button(page, 'Save note').tap();
    await expect(page.getByRole('dialog')).toBeHidden();
    await page.reload();
    await expect(log(card)).toHaveText([/^The roof/]);
    await expect(card).toBeInViewport({ ratio: 1 });
    await expect(button(card, /^Show 2 more/)).toContainText('1 affected3 to ask');
    await button(card, /^Show 2 more/).tap();
    await expect(people(card).last()).toContainText('Trainer11 km · due in Tapachula');

    await button(card, '2 aftershocks, up to M 5.8').tap();
    await expect(card.getByRole('list', { name: 'Reports of the event' }).getByRole('listitem')).toHaveCount(
      3,
    );
    await button(card, /^Log /).tap();
    await expect(log(card).nth(-2)).toContainText(`Coast plant: affected${ADMIN.email}`);
    await expectAccessible(page);
  });

  test('the menu and the filters fit, and Undo is in reach', async ({ page, api }) => {
    await earthquake(api);
    await page.goto('/alerts');
    await button(cards(page), 'More actions').tap();
    await expect(page.getByRole('menu')).toBeInViewport({ ratio: 1 });
    await menuItem(page, 'Dismiss').tap();
    await expect(text(page, 'No open alerts.')).toBeVisible();
    await expect(button(page, 'Undo')).toBeInViewport({ ratio: 1 });

    await button(page, 'Filter: Open 0').tap();
    await button(page, /^Dismissed/).tap();
    await expect(titles(page)).toHaveText([MAIN_SHOCK]);
    await page.getByLabel('Level').selectOption('minor');
    await expect(text(page, 'No alerts match these filters.')).toBeVisible();
    await expectAccessible(page);
    await button(page, 'Filter: Dismissed 0').tap();
    await button(page, 'Clear filters').tap();
    await button(page, MAIN_SHOCK).tap();
    await expect(people(page)).toHaveCount(5);
    await expectAccessible(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});

test("an incident's page is reached by any of its alerts, and keeps the roll call and the log", async ({
  page,
  api,
  network,
}) => {
  await earthquake(api);
  const [{ alerts }] = await stored(api);
  await page.goto(`/alerts/${alerts.at(-1).id}`);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(MAIN_SHOCK);
  await expect(people(page).getByRole('link', { name: /^(Site|Traveller)/ })).toHaveText([
    'Coast plant',
    'Auditor',
    'Hill depot',
    'Sales office',
    'Trainer',
  ]);
  const release = await network.hold(/incidents\/bulk/);
  await button(page, 'Acknowledge').click();
  await expect(button(page, 'Acknowledge')).toHaveAttribute('aria-disabled', 'true');
  await expect(content(page)).not.toContainText('Acknowledged');
  release();
  await expect(content(page)).toContainText('Acknowledged by you');
  await answer(page, 'Auditor', 'Not reached').click();
  await expect(log(page).last()).toContainText('Auditor: not reached');
  await button(page.getByRole('region', { name: 'Log' }), 'Add note').click();
  await field(page, 'Note').fill('Trying the hotel');
  await button(page, 'Save note').click();
  await expect(log(page).last()).toContainText('Trying the hotel');

  await page.reload();
  await expect(answer(page, 'Auditor', 'Not reached')).toHaveAttribute('aria-pressed', 'true');
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }
  await answer(page, 'Auditor', 'Not reached').click();
  await expect(log(page).last()).toContainText('Auditor: answer taken back');
});

test('a corrected answer wins, and one that a colleague gave first is not overwritten unseen', async ({
  page,
  colleague,
  api,
  network,
  problems,
}) => {
  problems.allow(/status of 409/);
  await earthquake(api);
  for (const person of [page, colleague]) await person.goto('/alerts');
  await expect(people(page)).toHaveCount(5);

  await answer(colleague, 'Coast plant', 'Affected').click();
  await expect(cards(colleague)).toContainText(`Affected, said ${COLLEAGUE.email}`);
  await answer(page, 'Coast plant', 'Safe').click();
  await expect(page.getByRole('alert')).toContainText('has marked Coast plant as affected');
  await expect(answer(page, 'Coast plant', 'Affected')).toHaveAttribute('aria-pressed', 'true');

  const release = await network.hold(/roll-call/);
  await answer(page, 'Auditor', 'Safe').press('Enter');
  await expect(answer(page, 'Auditor', 'Safe')).toHaveAttribute('aria-pressed', 'true');
  await answer(page, 'Auditor', 'Affected').press('Enter');
  release();
  await expect(people(page).nth(1)).toContainText(`Affected, said ${ADMIN.email}`);
});

test('an answer that was not saved does not stay on screen, and the numbers outlast the connection', async ({
  page,
  api,
  network,
}) => {
  await earthquake(api);
  await page.goto(`/alerts/${(await stored(api))[0].id}`);
  await expect(people(page)).toHaveCount(5);
  await network.drop(/api\/incidents/);
  await answer(page, 'Auditor', 'Safe').click();
  await expect(page.getByText(/^This may be out of date/)).toBeVisible();
  await expect(answer(page, 'Auditor', 'Safe')).toHaveAttribute('aria-pressed', 'false');
  await expect(button(page, /7700 900203/)).toBeVisible();
});

test('a shock that came unseen stops a dismissal, and those who were safe are asked again', async ({
  page,
  api,
  problems,
}) => {
  problems.allow(/status of 409/);
  await earthquake(api);
  await page.goto('/alerts');
  await answer(page, 'Coast plant', 'Safe').click();
  await expect(cards(page)).toContainText('Safe, said');
  await shock(api, 6.4, 1);

  await button(cards(page), 'Dismiss').click();
  await expect(page.getByRole('alert')).toContainText('There is news since you read this incident');
  await expect(people(page).first()).toContainText('Was safe before the latest report. Ask again.');
  await expect(button(cards(page), 'Acknowledge')).toBeVisible();
  await cards(page).getByRole('checkbox').press('d');
  await expect(text(page, '1 incident dismissed.')).toBeVisible();
});

test('a card says when an old earthquake struck again, and a draft advisory confirms all of it', async ({
  page,
  api,
}) => {
  await api.seed('sites', [
    { name: 'Coast plant', ...north(2) },
    { name: 'Hill depot', ...north(5) },
  ]);
  await shock(api, 6.7, 5 * 60 + 10);
  await shock(api, 6.4, 2 * 60 + 10);
  await page.goto('/alerts');
  await expect(cards(page)).toHaveText([/5 hours ago, again 2 hours ago/]);
  await choose(cards(page), 'Draft advisory');
  await expect(page).toHaveURL(/\/advisories\/edit\//);
  await expect(bell(page)).toHaveAccessibleName('Alerts: 0 open');
});

test("a product's old entries are one card, whose page handles each by itself", async ({
  page,
  api,
  publish,
}) => {
  const entries = Array.from({ length: 12 }, (_, index) => ({ cveID: `CVE-2099-10${10 + index}` }));
  await collectFlaws(api, publish('/kev', kevFile(...entries)));
  await api.create('products', { vendor: 'Corvane', name: 'Gateway' });
  await page.goto('/alerts?status=quiet');
  await expect(titles(page)).toHaveText(['Corvane Gateway: 12 older exploited vulnerabilities']);
  await cards(page).getByRole('checkbox').press('o');

  const alerts = page.getByRole('region', { name: '12 alerts' }).getByRole('listitem');
  await expect(alerts).toHaveCount(10);
  await button(page, 'Show all 12').click();
  await button(alerts.filter({ hasText: 'CVE-2099-1015' }), /^Handle only/).click();
  await menuItem(page, 'Dismiss').click();
  await expect(alerts.filter({ hasText: 'Dismissed' })).toHaveText([/CVE-2099-1015/]);
  expect(await stored(api)).toMatchObject([{ status: 'open' }]);
  await expectAccessible(page);
});

test('a vulnerability in two products is one card, with its state, and keys typed there stay there', async ({
  page,
  api,
  publish,
}) => {
  await api.seed('products', [
    { vendor: 'Corvane', name: 'Gateway' },
    { vendor: 'Corvane', name: 'Gateway 7.2' },
  ]);
  await collectFlaws(api, publish('/kev', kevFile({ cveID: 'CVE-2099-0001' })));
  publish('/kev', kevFile({ cveID: 'CVE-2099-0001' }, { cveID: 'CVE-2099-0002', dateAdded: day(0) }));
  const { id } = (await api.call('GET', '/api/sources')).items.find(({ name }) => name === 'Flaws');
  await api.call('POST', `/api/sources/${id}/run`);

  await page.goto('/alerts');
  await expect(titles(page)).toHaveText([/CVE-2099-0002/]);
  await button(cards(page), 'Update CVE-2099-0002').click();
  await button(page.getByRole('dialog'), 'Cancel').press('d');
  await button(page.getByRole('dialog'), 'Cancel').click();

  await choose(cards(page), 'Add to brief');
  await expect(text(page, 'Added to the next brief.')).toBeVisible();
  await choose(cards(page), 'Never match this again');
  await expect(page.getByRole('menuitem')).toHaveCount(2);
  await expect(page.getByRole('menuitem').first()).toBeFocused();
  await menuItem(page, 'Corvane Gateway 7.2').click();
  await expect(page.getByRole('dialog')).toContainText('Corvane Gateway 7.2 will never match');
  await page.keyboard.press('Escape');
  await expect(bell(page)).toHaveAccessibleName('Alerts: 1 open');

  await button(page, 'Vulnerabilities').click();
  await expect(heading(page, 'Vulnerabilities')).toBeVisible();
});

test('the page of an incident that is gone says so', async ({ page, problems }) => {
  problems.allow(/status of 404/);
  await page.goto('/alerts/none');
  await expect(page.getByRole('alert')).toContainText('This incident no longer exists.');
  await expectAccessible(page);
});
