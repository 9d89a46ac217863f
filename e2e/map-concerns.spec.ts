import type { Page } from '@playwright/test';
import { expectAccessible } from './support/accessibility.ts';
import { text } from './support/screen.ts';
import { expect, test } from './support/test.ts';

const line = (page: Page) => page.getByRole('region', { name: 'Needs attention' });
const marker = (page: Page, title: string) => page.getByRole('button', { name: `Fire: ${title}` });
const popup = (page: Page) => page.getByRole('dialog', { name: 'Event details' });

const PLANT = { name: 'Example plant', latitude: 20, longitude: 0, people: '380 people' };
const fire = (title: string, level: string, longitude: number, latitude = 20) => ({
  ...{ id: title, title, level, latitude, longitude },
  category: 'Fire',
});

// An incident that someone has handled outlives its watch, so these leave the shared portal alone.
test.use({ reducedMotion: 'reduce', ownServer: {} });

test('a graver event is marked and lies on top, at the same size', async ({ page, api }) => {
  await api.seed('scraped_events', [
    fire('Grave', 'severe', 40, 20.5),
    fire('Small', 'minor', 40),
    { ...fire('Over', 'extreme', 80), ended: true },
  ]);
  await page.goto('/');
  const looks = (title: string) =>
    marker(page, title).evaluate((pin) => {
      const { x, y, width, height } = pin.getBoundingClientRect();
      const isOnTop = document.elementFromPoint(x + width / 2, y + height / 2) === pin;
      return { width, height, isOnTop, isMarked: getComputedStyle(pin, '::after').content !== 'none' };
    });
  await expect.poll(() => looks('Grave')).toEqual({ width: 24, height: 24, isOnTop: true, isMarked: true });
  expect(await looks('Small')).toEqual({ width: 24, height: 24, isOnTop: false, isMarked: false });
  expect(await looks('Over')).toMatchObject({ isMarked: false });
  await expect(line(page)).toHaveText('No open incidents');
});

test('an event near a site is ringed, names whom it concerns, and leaves the site in sight', async ({
  page,
  api,
}) => {
  await api.seed('sites', [PLANT]);
  await api.seed('scraped_events', [fire('Near', 'severe', 0, 20.2), fire('Far', 'extreme', 60)]);
  await page.goto('/');
  await expect(marker(page, 'Near')).toHaveAccessibleDescription(/severe, concerns us/);
  await expect(page.locator('.pin[data-ours]')).toHaveCount(1);
  await page.getByTitle(PLANT.name).click({ trial: true });

  await marker(page, 'Near').click();
  await expect(popup(page).getByRole('listitem')).toHaveText('Example plant 22 km, 380 people');
  await page.getByTitle(PLANT.name).click({ trial: true });
  await expectAccessible(page);
  const [{ id }] = (await api.call('GET', '/api/incidents')).items;
  await expect(popup(page).getByRole('link', { name: 'Open the incident' })).toHaveAttribute(
    'href',
    `/alerts/${id}`,
  );
});

test('the line above the map leads to the gravest incident that nobody has acknowledged', async ({
  page,
  api,
}) => {
  await api.seed('sites', [PLANT]);
  await api.seed('scraped_events', [fire('Worst', 'extreme', 0.1), fire('Bad', 'severe', 0.2)]);
  const [worst, bad] = (await api.call('GET', '/api/incidents')).items;
  await page.goto('/');
  const links = line(page).getByRole('link');
  await expect(links).toHaveText(['ExtremeWorstExample plant', '2 open, 2 not acknowledged']);

  await api.call('POST', '/api/incidents/bulk', { incidents: [worst], changes: { acknowledge: true } });
  await page.reload();
  await expect(links).toHaveText(['SevereBadExample plant', '2 open, 1 not acknowledged']);
  await expect(links.first()).toHaveAttribute('href', `/alerts/${bad.id}`);
});

test('the line does not say that all is well when it cannot know', async ({ page, problems }) => {
  problems.allow(/Failed to load resource/);
  await page.route('**/api/map/concerns', (route) => route.fulfill({ status: 400, json: {} }));
  await page.goto('/');
  await expect(line(page)).toHaveText(/could not be loaded/);
});

test('a lone site is drawn beside a crowd of others', async ({ page, api }) => {
  const crowd = Array.from({ length: 1000 }, (_, index) => ({
    name: `Branch ${index}`,
    latitude: 50 + index / 1000,
    longitude: 10,
  }));
  await api.seed('sites', [...crowd, { ...PLANT, name: 'Remote plant' }]);
  await page.goto('/');
  await expect(text(page, 'Sites that lie close together share a flag. Zoom in to see each.')).toBeVisible();
  await expect(page.getByTitle('Remote plant')).toBeVisible();
});
