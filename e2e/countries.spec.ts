import { spawnSync } from 'node:child_process';
import { expectAccessible } from './support/accessibility.ts';
import { button, field, heading, logInToDemo, rows } from './support/screen.ts';
import { expect, test } from './support/test.ts';

const day = (offset: number) => new Date(Date.now() + offset * 86_400_000).toISOString().slice(0, 10);

test.describe('with nothing collected', () => {
  test.use({ ownServer: {} });

  test('a typed country leads to its page, which claims no safety and can be watched', async ({
    page,
    api,
  }) => {
    await page.goto('/travel-advice');
    await page.getByPlaceholder('Enter a country (e.g., Nigeria)').fill(' ivory coast');
    await page.getByRole('link', { name: "Our page on Côte d'Ivoire" }).click();
    await expect(page).toHaveURL('/countries/CI');
    await expect(page.getByText('That does not mean it is safe.')).toBeVisible();

    const watch = page.getByRole('switch', { name: 'Watch this country' });
    const watched = async () => (await api.call('GET', '/api/collections/countries')).items;
    await watch.press('Space');
    await expect.poll(watched).toMatchObject([{ country: 'CI' }]);
    await page.reload();
    await expect(watch).toBeChecked();
    await watch.press('Space');
    await button(page, 'Stop watching').click();
    await expect(watch).not.toBeChecked();
    expect(await watched()).toEqual([]);

    await page.goto('/countries/ZZ');
    await expect(page.getByText('No country has that code.')).toBeVisible();
  });
});

test.describe('in the demo', () => {
  test.use({ signedIn: false, ownServer: { args: ['--demo'] } });

  test.beforeEach(({ page, server }) => logInToDemo(page, server));

  test("the credit of a trip's map covers none of its legs", async ({ page }) => {
    await page.goto('/watchlist/trips');
    await button(page.getByRole('row', { name: /Tokyo/ }), 'Brief').click();
    const pin = await page.locator('.place-pin-leg[title=Tokyo]').boundingBox();
    const credit = await page.getByText(/^NASA Blue Marble/).boundingBox();
    expect(Number(pin?.y) + Number(pin?.height)).toBeLessThan(Number(credit?.y));
  });

  test('the advice map is coloured by level, and opens a country by pointer or keyboard', async ({
    page,
  }) => {
    await page.goto('/travel-advice');
    const shape = (code: string) => page.locator(`[data-country="${code}"]`);
    await expect(shape('IT')).toHaveAttribute('data-level', '3');
    await expect(shape('AR')).not.toHaveAttribute('data-level');
    await page.getByLabel('Whose advice').selectOption('United Kingdom');
    await expect(shape('IT')).toHaveAttribute('data-level', '2');
    await shape('SD').hover();
    await expect(page.getByText('Sudan: Do not travel', { exact: true })).toBeVisible();
    await expectAccessible(page);
    await shape('SD').click();
    await expect(page).toHaveURL('/countries/SD');

    await page.goBack();
    await page.getByPlaceholder('Open a country page').pressSequentially('italy');
    await page.keyboard.press('Enter');
    await expect(page.getByText(/United States raised its advice to Essential travel only/)).toBeVisible();
    await expect(page.getByRole('link', { name: /^Read in full/ })).toHaveCount(4);
    await expectAccessible(page);

    await page.setViewportSize({ width: 390, height: 800 });
    await page.emulateMedia({ colorScheme: 'dark' });
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await expectAccessible(page);
  });

  test('a brief quotes its grounds, and is issued with its approval', async ({ page, problems }) => {
    await page.goto('/watchlist/trips');
    await button(page.getByRole('row', { name: /Medellín/ }), 'Brief').click();
    await expect(page.getByRole('region', { name: 'Our assessment of Colombia' })).toContainText(
      'Fly between the cities',
    );
    await expect(page.getByRole('region', { name: 'Advice for Colombia' })).toContainText('due to');
    await expect(page.getByRole('region', { name: 'Alerts' })).toContainText('Colombia: a trip to');
    await expectAccessible(page);

    await button(page, 'Issue again').click();
    const dialog = page.getByRole('dialog');
    await field(dialog, 'Approved by').fill('Head of security');
    await field(dialog, 'Conditions').fill('Carry a <second> phone');
    await expectAccessible(page);

    problems.allow(/409/);
    const trip = '/api/collections/trips/example-approved-trip-1';
    const rename = (traveller: string) =>
      page.request.patch(trip, { data: { traveller }, failOnStatusCode: true });
    await rename('Stand-in');
    await button(dialog, 'Issue').click();
    await expect(dialog).toContainText('Nothing was issued');
    await button(dialog, 'Issue').click();
    await expect(page.getByRole('region', { name: 'Approval' })).toContainText(
      /Head of security.*Carry a <second> phone.*Issue 2/,
    );

    await rename('Another stand-in');
    await page.reload();
    await expect(heading(page, 'Trip Brief: Stand-in')).toBeVisible();
    await expect(page.getByText('The traveller or the itinerary has changed.')).toBeVisible();
    await expectAccessible(page);

    await button(page, 'Back to Issued Trip Briefs').click();
    await expect(page.getByRole('row', { name: /Head of security/ })).toBeVisible();
    await expectAccessible(page);
    await page.getByRole('link', { name: /^Quality engineer/ }).click();
    await expect(page.getByText('Replaced by issue 2.')).toBeVisible();
    await button(page, 'Delete').click();
    await button(dialog, 'Delete').click();
    await expect(rows(page)).toHaveCount(1);
    await expect(rows(page)).toContainText('Head of security');
  });

  test('a trip with every list full prints on three marked pages', async ({ page }) => {
    const post = async (collection: string, data: object) =>
      (await page.request.post(`/api/collections/${collection}`, { data, failOnStatusCode: true })).json();
    const legs = [
      { place: 'Lima', latitude: -12.05, longitude: -77.04, from: day(2), to: day(5) },
      { place: 'Bogotá', latitude: 4.71, longitude: -74.07, from: day(5), to: day(8) },
      { place: 'Medellín', latitude: 6.25, longitude: -75.56, from: day(8), to: day(10) },
    ];
    for (const { place, latitude, longitude } of legs) {
      await post('geoArticles', { title: `Staying in ${place}`, countries: ['PE', 'CO'], draft: false });
      await post('sites', { name: `${place} office`, latitude, longitude, people: 'Front desk' });
      for (const title of ['Flooding closes roads', 'Transport strike', 'Power cut', 'Landslide']) {
        await post('scraped_events', {
          title,
          latitude: latitude + 0.3,
          longitude,
          event_date: day(-1),
          source: 'Example',
        });
      }
    }
    await post('geoArticles', { title: 'Road travel in Peru', tlp: 'AMBER+STRICT', draft: false });
    const trip = await post('trips', { traveller: 'Audit lead', contact: 'audit@example.com', legs });

    await page.goto(`/trips/${trip.id}/brief`);
    await expect(heading(page, 'Trip Brief: Audit lead')).toBeVisible();
    await expect(page.locator('.leaflet-marker-pane .place-pin-leg')).toHaveText(['1', '2', '3']);
    await expectAccessible(page);

    const input = await page.pdf({ format: 'A4' });
    const { stdout, error } = spawnSync('pdftotext', ['-', '-'], { input, encoding: 'utf8' });
    test.skip(error !== undefined, 'Reading the printed pages needs pdftotext, from poppler-utils.');
    const pages = stdout.split('\f').slice(0, -1);
    expect(pages).toHaveLength(3);
    expect(pages[0]).toMatch(/^Alerts$/m);
    for (const printed of pages) expect(printed).toContain('TLP:AMBER+STRICT');
    for (const words of [
      'Not issued',
      'audit@example.com',
      'Advice for Colombia',
      'Lima office',
      'Road travel in Peru',
    ])
      expect(stdout).toContain(words);

    // What the map cuts off must not make the browser shrink the type.
    const titleBox = (pdf: Buffer) =>
      /<word .*>Audit</.exec(
        spawnSync('pdftotext', ['-bbox', '-', '-'], { input: pdf, encoding: 'utf8' }).stdout,
      )[0];
    await page.locator('.leaflet-map-pane').evaluate((pane) => pane.remove());
    expect(titleBox(input)).toBe(titleBox(await page.pdf({ format: 'A4' })));
  });
});
