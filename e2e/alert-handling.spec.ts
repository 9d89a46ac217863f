import type { Page } from '@playwright/test';
import { expectAccessible } from './support/accessibility.ts';
import type { Api } from './support/api.ts';
import { bell, cards, choose, titles } from './support/inbox.ts';
import { button, field, text } from './support/screen.ts';
import { ADMIN, COLLEAGUE } from './support/server.ts';
import { expect, test } from './support/test.ts';

test.use({ ownServer: {} });

const PLACE = { latitude: 14.9, longitude: -92.26 };
const stored = async (api: Api, query = '') =>
  (await api.call('GET', `/api/collections/alerts?${query}`)).items;

async function raise(api: Api, ...names: string[]): Promise<void> {
  await api.create('sites', { id: 'depot', name: 'Depot', ...PLACE });
  const levelOf = (index: number) => (index === 0 ? 'extreme' : 'severe');
  await api.seed(
    'scraped_events',
    names.map((title, index) => ({ id: title, title, level: levelOf(index), ...PLACE, source: 'Hazards' })),
  );
}

async function typeNote(page: Page, note: string): Promise<void> {
  await cards(page).first().getByRole('checkbox').press('n');
  await field(page, 'Note').fill(note);
}

async function saveNote(page: Page, action = 'Save note'): Promise<void> {
  await button(page, action).click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

test("two people's notes are both kept, and Undo takes back neither", async ({ page, colleague, api }) => {
  await raise(api, 'Flood');
  for (const person of [page, colleague]) await person.goto('/alerts');
  await typeNote(page, 'Called the depot');
  await typeNote(colleague, 'The road is shut');
  await saveNote(page, 'Dismiss with note');
  await saveNote(colleague);

  await button(page, 'Undo').click();
  await expect(cards(page)).toHaveText([
    new RegExp(`Called the depot${ADMIN.email}, .*The road is shut${COLLEAGUE.email}, `),
  ]);
  await button(cards(page), 'Add note').click();
  await expect(page.getByRole('dialog')).toContainText('The road is shut');
  await expectAccessible(page);
});

test("Undo leaves a colleague's later change, and says so", async ({ page, colleague, api }) => {
  await raise(api, 'Flood', 'Strike');
  await page.goto('/alerts');
  await page.getByLabel('Select all').check();
  await button(page.getByRole('group', { name: 'Selection' }), 'Dismiss').click();
  await expect(text(page, '2 incidents dismissed.')).toBeVisible();
  await colleague.goto('/alerts?status=dismissed');
  await button(cards(colleague).first(), 'Confirm').click();
  await expect(text(colleague, '1 incident confirmed.')).toBeVisible();

  await button(page, 'Undo').click();
  await expect(
    text(page, 'Undone for 1 incident. Not undone for 1 incident that changed again meanwhile.'),
  ).toBeVisible();
  expect(await stored(api)).toMatchObject([
    { title: 'Strike', status: 'open' },
    { title: 'Flood', status: 'confirmed' },
  ]);
});

test('a clash is shown with the note still there, and asking again settles it', async ({
  page,
  colleague,
  api,
  problems,
}) => {
  problems.allow(/status of 409/);
  await raise(api, 'Flood');
  for (const person of [page, colleague]) await person.goto('/alerts');
  await typeNote(page, 'Nobody is there');
  await button(cards(colleague), 'Confirm').click();
  await expect(text(colleague, '1 incident confirmed.')).toBeVisible();

  await button(page, 'Dismiss with note').click();
  await expect(page.getByRole('dialog')).toContainText(/Someone else has changed Status.*is now confirmed/);
  await saveNote(page, 'Dismiss with note');
  expect(await stored(api)).toMatchObject([{ status: 'dismissed', log: [{ text: 'Nobody is there' }] }]);
});

test('quick changes to one alert do not clash with each other', async ({ page, api, network }) => {
  await raise(api, 'Flood');
  await page.goto('/alerts?status=all');
  await cards(page).getByRole('checkbox').focus();
  const release = await network.hold(/incidents\/bulk/);
  for (const key of 'cd') await page.keyboard.press(key);
  release();
  await expect.poll(() => stored(api)).toMatchObject([{ status: 'dismissed', version: 3 }]);
});

test('a double click on Dismiss dismisses one alert', async ({ page, api }) => {
  await raise(api, 'Flood', 'Strike');
  await page.goto('/alerts');
  await button(cards(page).first(), 'Dismiss').hover();
  for (const pause of [120, 0]) {
    await page.mouse.down();
    await page.mouse.up();
    await page.waitForTimeout(pause);
  }
  await expect(text(page, '1 incident dismissed.')).toBeVisible();
  await expect(titles(page)).toHaveText(['Strike']);
});

test('Undo stays when the whole last page is dismissed', async ({ page, api }) => {
  await raise(api, ...Array.from({ length: 52 }, (_, index) => `Flood ${index}`));
  await page.goto('/alerts?page=2');
  await page.getByLabel('Select all').check();
  await button(page.getByRole('group', { name: 'Selection' }), 'Dismiss').click();
  await expect(cards(page)).toHaveCount(50);
  await button(page, 'Undo').click();
  await expect(bell(page)).toHaveAccessibleName('Alerts: 52 open');
});

test('a note on an alert whose watch was deleted is refused, and stays on screen', async ({
  page,
  colleague,
  api,
  problems,
}) => {
  problems.allow(/status of 404/);
  await raise(api, 'Flood');
  await page.goto('/alerts');
  await typeNote(page, 'Called the depot');
  await colleague.goto('/watchlist/sites');
  await button(colleague, /^Delete/).click();
  await button(colleague.getByRole('dialog'), /^Delete/).click();
  await expect.poll(() => stored(api)).toEqual([]);

  await button(page, 'Save note').click();
  await expect(page.getByRole('dialog')).toContainText('This incident no longer exists.');
  await expect(page.getByText('No open alerts.')).toBeAttached();
  await expect(field(page, 'Note')).toHaveValue('Called the depot');
  await expect(page.getByText(/Note saved/)).toHaveCount(0);
});

test('an assignee is told in the portal, and keeps the alert in Open whatever becomes of its event', async ({
  page,
  colleague,
  api,
}) => {
  await raise(api, 'Flood', 'Strike');
  await page.goto('/alerts');
  await choose(cards(page).first(), 'Assign to…', COLLEAGUE.email);
  await expect(text(page, `1 incident assigned to ${COLLEAGUE.email}.`)).toBeVisible();

  await colleague.goto('/news');
  const notice = colleague.getByRole('link', { name: '1 incident assigned to you' });
  await notice.click();
  await expect(cards(colleague)).toHaveText([new RegExp(`Flood.*Assigned to you by ${ADMIN.email}`)]);
  await expectAccessible(colleague);
  await button(colleague, 'Acknowledge').click();
  await expect(notice).toBeHidden();

  await api.call('PATCH', '/api/collections/scraped_events/Flood', { ended: true });
  await colleague.goto('/alerts');
  await expect(cards(colleague)).toHaveText([/Flood.*It has ended/, /Strike/]);
  await api.call('DELETE', '/api/collections/scraped_events/Flood');
  await colleague.reload();
  await expect(cards(colleague)).toHaveText([/Strike/, /Flood.*Withdrawn/]);
  await expect(bell(colleague)).toHaveAccessibleName('Alerts: 1 open');
});

test('a withdrawn alert leaves Open and the bell, and says why beside its notes', async ({ page, api }) => {
  await raise(api, 'Flood');
  const [{ id }] = await stored(api);
  for (const note of ['First', 'Second', 'Third', 'Fourth'])
    await api.call('PATCH', `/api/collections/alerts/${id}`, { note });
  await api.call('PATCH', '/api/collections/scraped_events/Flood', { latitude: 50 });

  await page.goto('/alerts');
  await expect(text(page, 'No open alerts.')).toBeVisible();
  await expect(bell(page)).toHaveAccessibleName('Alerts: 0 open');
  await button(page, /^Withdrawn/).click();
  await expect(cards(page)).toHaveText([/Second.*Fourth/]);
  await expect(cards(page)).not.toContainText('First');
  await button(cards(page), /^Log /).click();
  await expect(cards(page)).toHaveText([/The item has changed, and no longer matches\..*First.*Fourth/]);
  await expectAccessible(page);
});
