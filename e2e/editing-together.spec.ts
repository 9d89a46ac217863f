import type { Page } from '@playwright/test';
import { expectAccessible } from './support/accessibility.ts';
import { button, field, heading, radio, rows } from './support/screen.ts';
import { ADMIN } from './support/server.ts';
import { expect, test } from './support/test.ts';

test.use({ ownServer: {} });
test.beforeEach(({ problems }) => problems.allow(/status of 40[49]/));

const REPORT = {
  title: 'Road closed',
  category: 'Other',
  level: 'moderate',
  latitude: 48.85341,
  longitude: 2.3488,
  location: 'Example Street',
  description: 'Both lanes.',
  event_date: '2026-03-01T10:15:42.000Z',
};
const SITE = {
  name: 'Example depot',
  latitude: 14.9,
  longitude: -92.26,
  radiusKm: 400,
  people: 'Two guards',
};

const clash = (page: Page) => page.getByRole('dialog', { name: /^Someone else changed this/ });
const choices = (page: Page, label: string) => clash(page).getByRole('group', { name: label, exact: true });

async function openReport(id: string, ...pages: Page[]) {
  for (const page of pages) {
    await page.goto(`/?event=${id}`);
    await button(page, 'Correct').click();
  }
}

async function saveReport(page: Page) {
  await button(page, 'Save correction').click();
  await expect(heading(page, 'Correct this report')).toBeHidden();
}

async function openSite(...pages: Page[]) {
  for (const page of pages) {
    await page.goto('/watchlist/sites');
    await button(page, 'Edit Example depot').click();
  }
}

async function saveSite(page: Page) {
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
}

test('two corrections of a report are both kept, and nothing else changes', async ({
  page,
  colleague,
  api,
}) => {
  const { id } = await api.call('POST', '/api/events/reports', REPORT);
  const before = await api.get('scraped_events', id);
  await openReport(id, page, colleague);
  await colleague.getByLabel('Title').fill('Road closed until noon');
  await saveReport(colleague);
  await page.getByLabel('Description').fill('One lane.');
  await saveReport(page);

  expect(before.event_date).toBe(REPORT.event_date);
  expect(await api.get('scraped_events', id)).toEqual({
    ...before,
    title: 'Road closed until noon',
    description: 'One lane.',
    correctedBy: ADMIN.email,
    version: 3,
  });
});

test('a clash in a report is shown, and each choice is saved', async ({ page, colleague, api }) => {
  const { id } = await api.call('POST', '/api/events/reports', REPORT);
  await openReport(id, page, colleague);
  await colleague.getByLabel('Title').fill('Their title');
  await colleague.getByLabel('Latitude').fill('48.9');
  await colleague.getByLabel('Description').fill('Their words.');
  await colleague.getByLabel('Location', { exact: true }).fill('Their street');
  await saveReport(colleague);
  await page.getByLabel('Title').fill('My title');
  await page.getByLabel('Latitude').fill('45.76');
  await page.getByLabel('Longitude').fill('4.84');
  await page.getByLabel('Description').fill('My words.');
  await page.getByLabel('It has ended').check();
  await button(page, 'Save correction').click();

  await expect(choices(page, 'Title')).toContainText(/Their title.*My title/);
  await expect(choices(page, 'Position')).toContainText(/48.9, 2.3488.*45.76, 4.84/);
  await expectAccessible(page);
  await radio(choices(page, 'Title'), 'Keep mine').check();
  await radio(choices(page, 'Position'), 'Keep theirs').check();
  await radio(choices(page, 'Description'), 'Combine both').check();
  await button(page, 'Save these choices').click();
  await expect(heading(page, 'Correct this report')).toBeHidden();
  expect(await api.get('scraped_events', id)).toMatchObject({
    ...REPORT,
    title: 'My title',
    latitude: 48.9,
    description: 'Their words.\nMy words.',
    location: 'Their street',
    ended: true,
  });
});

test('a report that a colleague withdrew can be saved as a new one', async ({ page, colleague, api }) => {
  const { id } = await api.call('POST', '/api/events/reports', REPORT);
  await openReport(id, page);
  await page.getByLabel('Title').fill('Road still closed');
  await colleague.goto(`/?event=${id}`);
  await button(colleague, 'Withdraw').click();
  await button(colleague, 'Withdraw for good?').click();
  await expect(colleague.getByText('Report withdrawn.')).toBeVisible();

  await button(page, 'Save correction').click();
  await expect(page.getByRole('alert')).toContainText('This no longer exists: someone has deleted it.');
  await button(page, 'Save it as new').click();
  await expect(heading(page, 'Correct this report')).toBeHidden();
  expect(await api.list('scraped_events')).toMatchObject([
    { title: 'Road still closed', description: 'Both lanes.' },
  ]);
});

test('two changes to a site are both kept, and nothing else changes', async ({ page, colleague, api }) => {
  const before = await api.create('sites', SITE);
  await openSite(page, colleague);
  await colleague.getByLabel('Radius (km)').fill('50');
  await saveSite(colleague);
  await field(page, 'Who is there').fill('Three guards');
  await saveSite(page);

  expect(await api.list('sites')).toEqual([{ ...before, radiusKm: 50, people: 'Three guards', version: 3 }]);
});

test('a clash in a site is shown, even after the list behind the form was read again', async ({
  page,
  colleague,
  api,
}) => {
  const before = await api.create('sites', SITE);
  await openSite(page, colleague);
  await field(page, 'Name').fill('My depot');
  await field(colleague, 'Name').fill('Their depot');
  await saveSite(colleague);
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange', { bubbles: true })));
  await expect(rows(page)).toContainText('Their depot');

  await button(page, 'Save').click();
  await expect(choices(page, 'Name')).toContainText(/Their depot.*My depot/);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(1);
  await expect(field(page, 'Name')).toHaveValue('My depot');

  await button(page, 'Save').click();
  await radio(clash(page), 'Keep mine').check();
  await button(page, 'Save these choices').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect(await api.list('sites')).toEqual([{ ...before, name: 'My depot', version: 3 }]);
});

async function saveRadiusUnanswered(page, network) {
  await network.loseReply(/\/api\/collections\/sites\//);
  await page.getByLabel('Radius (km)').fill('50');
  await button(page, 'Save').click();
  await expect(page.getByRole('alert')).toContainText('could not be reached');
}

test("a lost reply does not hide a colleague's change to the field typed next", async ({
  page,
  colleague,
  api,
  network,
}) => {
  await api.create('sites', SITE);
  await openSite(page, colleague);
  await saveRadiusUnanswered(page, network);
  await field(colleague, 'Who is there').fill('Their guards');
  await saveSite(colleague);

  await field(page, 'Who is there').fill('My guards');
  await page.getByLabel('Radius (km)').fill('60');
  await button(page, 'Save').click();
  await expect(clash(page).getByRole('group')).toHaveText([/^Who is there.*Their guards.*My guards/]);
  await radio(clash(page), 'Keep theirs').check();
  await button(page, 'Save these choices').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect(await api.list('sites')).toMatchObject([{ ...SITE, radiusKm: 60, people: 'Their guards' }]);
});

test('two people who move a site different ways choose one position', async ({ page, colleague, api }) => {
  await api.create('sites', SITE);
  await openSite(page, colleague);
  await colleague.getByLabel('Latitude').fill('16.75');
  await colleague.getByLabel('Longitude').fill('-93.1');
  await saveSite(colleague);
  await page.getByLabel('Longitude').fill('-90.5');
  await button(page, 'Save').click();

  await expect(choices(page, 'Position')).toContainText(/16.75, -93.1.*14.9, -90.5/);
  await radio(clash(page), 'Keep mine').check();
  await button(page, 'Save these choices').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect(await api.list('sites')).toMatchObject([{ ...SITE, longitude: -90.5, country: 'GT' }]);
});

test("a lost reply does not join a colleague's latitude to the longitude typed next", async ({
  page,
  colleague,
  api,
  network,
}) => {
  await api.create('sites', SITE);
  await openSite(page, colleague);
  await saveRadiusUnanswered(page, network);
  await colleague.getByLabel('Latitude').fill('15');
  await saveSite(colleague);

  await page.getByLabel('Longitude').fill('-91.5');
  await button(page, 'Save').click();
  await expect(choices(page, 'Position')).toContainText(/15, -92.26.*14.9, -91.5/);
});

test('changes to different legs of a trip can be combined', async ({ page, colleague, api }) => {
  const leg = (place: string, day: string) => ({ place, from: day, to: day, latitude: 50, longitude: 10 });
  const legs = [
    leg('Fair', '2030-01-01'),
    leg('Plant', '2030-01-02'),
    leg('Office', '2030-01-03'),
    leg('Port', '2030-01-04'),
  ];
  await api.create('trips', { traveller: 'Ann Example', legs });
  for (const each of [page, colleague]) {
    await each.goto('/watchlist/trips');
    await button(each, /^Edit Ann Example/).click();
  }
  await field(colleague, 'Place').nth(1).fill('New plant');
  await button(colleague, 'Remove leg 4').click();
  await saveSite(colleague);
  await field(page, 'Place').first().fill('Trade fair');
  await button(page, 'Save').click();

  await radio(choices(page, 'Legs'), 'Combine both').check();
  await expect(choices(page, 'Legs')).toContainText(/Combine both.*Trade fair.*New plant.*Office/s);
  await expectAccessible(page);
  await button(page, 'Save these choices').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect(await api.list('trips')).toMatchObject([
    { legs: [leg('Trade fair', '2030-01-01'), leg('New plant', '2030-01-02'), legs[2]] },
  ]);
});
