import { readFile } from 'node:fs/promises';
import type { Locator, Page } from '@playwright/test';
import { expectAccessible } from './support/accessibility.ts';
import { SIGNED_OUT } from './support/problems.ts';
import { button, field, heading, logIn, rows, sidebar, text } from './support/screen.ts';
import { COLLEAGUE } from './support/server.ts';
import { expect, test } from './support/test.ts';

const REPORTS = /\/api\/events\/reports/;
const SUPPLIERS = /\/api\/collections\/suppliers(\/[^/?]+)?$/;
const CODE = /\/assets\/.*\.(js|css)$/;

const question = (page: Page) => page.getByRole('dialog', { name: 'Leave without saving?' });

async function fillInReport(page: Page) {
  await page.goto('/');
  await button(page, 'Report an event').click();
  await page.getByLabel('Title').fill('Road closed');
  await page.getByLabel('Latitude').fill('48.85');
  await page.getByLabel('Longitude').fill('2.35');
}

async function startSupplier(page: Page) {
  await page.goto('/watchlist/suppliers');
  await button(page, 'Add supplier').click();
  await field(page, 'Name').fill('Quillon Freight');
}

/** Both clicks come before React can show that the first is under way. */
function clickTwiceAtOnce(control: Locator) {
  return control.evaluate((element: HTMLElement) => {
    element.click();
    element.click();
  });
}

test.describe('one submission', () => {
  test('two clicks in one frame report one event', async ({ page, api }) => {
    await fillInReport(page);
    const posts: string[] = [];
    page.on('request', (request) => REPORTS.test(request.url()) && posts.push(request.method()));
    await clickTwiceAtOnce(button(page, 'Add to the map'));
    await expect(heading(page, 'Report an event')).toBeHidden();
    expect(posts).toEqual(['POST']);
    expect(await api.list('scraped_events')).toHaveLength(1);
  });

  test('a double click imports once, and tells what that import did', async ({ page }) => {
    await page.goto('/watchlist/keywords');
    const file = { name: 'list.csv', mimeType: 'text/csv', buffer: Buffer.from('Keyword\nstrike\nflood\n') };
    await page.locator('input[type=file]').setInputFiles(file);
    await expect(button(page, 'Import 2 keywords')).toBeEnabled();
    await clickTwiceAtOnce(button(page, 'Import 2 keywords'));
    await expect(rows(page)).toHaveCount(2);
    await expect(page.getByText(/list\.csv.*(added|imported)/)).toHaveText([
      'Imported list.csv: 2 added, 0 updated.',
    ]);
  });

  for (const [kind, clickCount] of [
    ['a double click', 2],
    ['two quick taps', 1],
  ] as const) {
    test(`the second half of ${kind} reaches nothing, though the first has been answered`, async ({
      page,
    }) => {
      await startSupplier(page);
      const { x = 0, y = 0 } = (await button(page, 'Save').boundingBox()) ?? {};
      await page.evaluate(() => {
        // Stands for whatever slides under the pointer.
        document.addEventListener('click', ({ target }) => {
          if (target instanceof Element && !target.closest('[type=submit]')) document.title = 'Clicked';
        });
        // Holds the half second that a double click may take, however slow this machine is.
        const { setTimeout } = window;
        Object.assign(window, {
          setTimeout: (run: () => void, ms?: number) => (ms === 500 ? 0 : setTimeout(run, ms)),
        });
      });
      await page.mouse.click(x + 20, y + 15);
      await expect(page.getByRole('dialog')).toBeHidden();
      // The browser's own count holds even if the hand has moved.
      if (clickCount === 2) await page.mouse.move(x + 30, y + 15);
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
      await expect(page).not.toHaveTitle('Clicked');

      await page.mouse.click(x + 60, y + 60);
      await expect(page).toHaveTitle('Clicked');
    });
  }
});

test.describe('a bad connection', () => {
  test('a save that hangs times out, says so, and can be made again', async ({ page, api, network }) => {
    await page.clock.install();
    await startSupplier(page);
    const release = await network.hold(SUPPLIERS);
    await Promise.all([page.waitForRequest(SUPPLIERS), button(page, 'Save').click()]);
    await page.clock.fastForward(21_000);
    await expect(page.getByRole('alert')).toHaveText(/^The server did not answer in time/);

    release();
    await button(page, 'Save').click();
    await expect(page.getByRole('dialog')).toBeHidden();
    expect(await api.list('suppliers')).toMatchObject([{ name: 'Quillon Freight' }]);
  });

  test('a reply that stops half-way times out too', async ({ page }) => {
    await page.clock.install();
    await startSupplier(page);
    await page.evaluate(() => {
      window.fetch = async (_, options) => {
        document.title = 'Sent';
        const start = (body: ReadableStreamDefaultController) =>
          options?.signal?.addEventListener('abort', () => body.error());
        return new Response(new ReadableStream({ start }));
      };
    });
    await button(page, 'Save').click();
    await expect(page).toHaveTitle('Sent');
    await page.clock.fastForward(21_000);
    await expect(page.getByRole('dialog').getByRole('alert')).toHaveText(
      /^The server did not answer in time/,
    );
  });

  test('after a lost reply, more typing goes into the one new report', async ({ page, api, network }) => {
    await fillInReport(page);
    await network.loseReply(REPORTS);
    await button(page, 'Add to the map').click();
    await expect(page.getByRole('alert')).toContainText('could not be reached');
    await page.getByLabel('Title').fill('Road closed both ways');
    await page.getByLabel('Description').fill('Use the bridge.');
    await button(page, 'Add to the map').click();

    await expect(heading(page, 'Report an event')).toBeHidden();
    expect(await api.list('scraped_events')).toMatchObject([
      { title: 'Road closed both ways', description: 'Use the bridge.', latitude: 48.85 },
    ]);
  });

  for (const [what, name] of [
    ['typed on', 'Quillon Air Cargo'],
    ['taken back', 'Quillon'],
  ] as const) {
    test(`after a lost reply, a change that is ${what} clashes with nobody`, async ({
      page,
      api,
      network,
    }) => {
      await api.create('suppliers', { name: 'Quillon', domain: 'example.com' });
      await page.goto('/watchlist/suppliers');
      await button(page, 'Edit Quillon').click();
      await network.loseReply(SUPPLIERS);
      await field(page, 'Name').fill('Quillon Air');
      await button(page, 'Save').click();
      await expect(page.getByRole('alert')).toContainText('could not be reached');
      await field(page, 'Name').fill(name);
      await button(page, 'Save').click();

      await expect(page.getByRole('dialog')).toBeHidden();
      expect(await api.list('suppliers')).toMatchObject([{ name, domain: 'example.com' }]);
    });
  }

  test('what is typed while a save is under way stays in the form', async ({ page, api, network }) => {
    await startSupplier(page);
    const release = await network.hold(SUPPLIERS);
    await button(page, 'Save').click();
    await field(page, 'Domain').fill('example.com');
    release();
    await expect(page.getByText(/^The supplier is saved/)).toBeVisible();
    await expect(field(page, 'Domain')).toHaveValue('example.com');

    await button(page, 'Save').click();
    await expect(page.getByRole('dialog')).toBeHidden();
    expect(await api.list('suppliers')).toMatchObject([{ name: 'Quillon Freight', domain: 'example.com' }]);
  });

  test('a late answer does not close the next form', async ({ page, network }) => {
    await startSupplier(page);
    const release = await network.hold(SUPPLIERS);
    await button(page, 'Save').click();
    await button(page, 'Cancel').click();
    await button(page, 'Add supplier').click();
    await field(page, 'Name').fill('Second supplier');
    release();
    await expect(page.getByText(/^The supplier is saved/)).toBeVisible();
    await expect(field(page, 'Name')).toHaveValue('Second supplier');
  });

  test('a change that the server fails on does not block its correction', async ({ page, api, problems }) => {
    problems.allow(/status of 500/);
    await api.create('suppliers', { name: 'Quillon' });
    await page.route(SUPPLIERS, (route) =>
      route.request().postData()?.includes('Fatal') ? route.fulfill({ status: 500 }) : route.fallback(),
    );
    await page.goto('/watchlist/suppliers');
    await button(page, 'Edit Quillon').click();
    await field(page, 'Name').fill('Fatal');
    await button(page, 'Save').click();
    await expect(page.getByRole('alert')).toBeVisible();
    await field(page, 'Name').fill('Quillon Air');
    await button(page, 'Save').click();
    await expect(page.getByRole('dialog')).toBeHidden();
    expect(await api.list('suppliers')).toMatchObject([{ name: 'Quillon Air' }]);
  });

  test('a form outlives a chat panel that cannot be loaded', async ({ page, network }) => {
    await page.goto('/advisories/create');
    await field(page, 'Title').fill('Half written');
    const reconnect = await network.drop(CODE);
    await button(page, 'Chat').click();
    await expect(text(page, 'The chat panel could not be loaded. Check your connection.')).toBeVisible();
    await expectAccessible(page);

    reconnect();
    await button(page, 'Try again').click();
    await expect(field(page, 'Question')).toBeVisible();
    await expect(field(page, 'Title')).toHaveValue('Half written');
  });

  test('a site can be filled in while its map cannot be loaded', async ({ page, network }) => {
    await page.goto('/watchlist/sites');
    await expect(button(page, 'Add site')).toBeVisible();
    const reconnect = await network.drop(CODE);
    await button(page, 'Add site').click();
    await field(page, 'Name').fill('Example office');
    await expect(text(page, 'The map could not be loaded. Check your connection.')).toBeVisible();

    reconnect();
    await button(page, 'Try again').click();
    await expect(page.getByRole('region', { name: /^Map/ })).toBeVisible();
    await expect(page.locator('.leaflet-pane').first()).toHaveCSS('position', 'absolute');
    await expect(field(page, 'Name')).toHaveValue('Example office');
  });
});

test.describe('leaving', () => {
  test('a link asks before it throws a report away', async ({ page }) => {
    await fillInReport(page);
    await button(sidebar(page), 'Desk').click();
    await expectAccessible(page);
    await button(question(page), 'Cancel').click();
    await expect(page.getByLabel('Title')).toHaveValue('Road closed');

    await button(sidebar(page), 'Desk').click();
    await button(question(page), 'Leave').click();
    await expect(page).toHaveURL('/desk');
  });

  test('Log Out asks', async ({ page }) => {
    await fillInReport(page);
    await button(page, 'Log Out').click();
    await button(question(page), 'Cancel').click();
    await expect(page.getByLabel('Title')).toHaveValue('Road closed');
  });

  test('a reload asks', async ({ page }) => {
    await fillInReport(page);
    const asked = page.waitForEvent('dialog');
    await page.evaluate(() => void setTimeout(() => location.reload()));
    expect((await asked).type()).toBe('beforeunload');
    await (await asked).dismiss();
    await expect(page.getByLabel('Title')).toHaveValue('Road closed');
  });

  test('of several forms on a page, one that is saved does not speak for one that is not', async ({
    page,
  }) => {
    await page.goto('/admin/settings');
    await field(page, 'Model name').fill('example-model');
    await button(page, 'Save settings').click();
    await expect(text(page, 'Settings saved.')).toBeVisible();
    await button(sidebar(page), 'Desk').click();
    await button(question(page), 'Cancel').click();
    await expect(field(page, 'Model name')).toHaveValue('example-model');
  });

  test('nothing is asked once the report is saved', async ({ page }) => {
    await fillInReport(page);
    await button(page, 'Add to the map').click();
    await expect(heading(page, 'Report an event')).toBeHidden();
    await button(sidebar(page), 'Desk').click();
    await expect(page).toHaveURL('/desk');
  });

  test('Escape asks before it closes a changed dialog, and a second Escape stays', async ({ page }) => {
    await startSupplier(page);
    await page.keyboard.press('Escape');
    await expect(button(question(page), 'Cancel')).toBeFocused();
    await page.keyboard.press('Escape');
    await expect(question(page)).toBeHidden();
    await expect(field(page, 'Name')).toHaveValue('Quillon Freight');

    await field(page, 'Name').clear();
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toHaveCount(0);
  });

  test('a session that ends asks nothing, and the typing is there after the next login', async ({
    page,
    network,
  }) => {
    await startSupplier(page);
    await network.endSessionBefore(() => button(page, 'Save').click());
    await expect(page).toHaveURL('/login');
    await expect(question(page)).toBeHidden();

    await logIn(page);
    await expect(page.getByText('What you were typing has been kept.')).toBeVisible();
    await button(page, 'Open that page').click();
    await button(page, 'Add supplier').click();
    await expect(field(page, 'Name')).toHaveValue('Quillon Freight');
    await button(page, 'Save').click();
    await expect(rows(page)).toContainText('Quillon Freight');
    await button(page, 'Add supplier').click();
    await expect(field(page, 'Name')).toHaveValue('');
  });

  test('typing does not outlast Log Out', async ({ page, problems }) => {
    problems.allow(SIGNED_OUT);
    await fillInReport(page);
    await button(page, 'Log Out').click();
    await button(question(page), 'Leave').click();
    await logIn(page);
    await button(page, 'Report an event').click();
    await expect(page.getByLabel('Title')).toHaveValue('');
  });
});

test.describe('the next person at a tab', () => {
  test.use({ ownServer: {} });

  test("does not get the last one's typing", async ({ page, network, server }) => {
    await server.command(['user', 'add', COLLEAGUE.email], `${COLLEAGUE.password}\n`);
    await fillInReport(page);
    await network.endSessionBefore(() => button(page, 'Add to the map').click());
    await logIn(page, COLLEAGUE);
    await button(page, 'Report an event').click();
    await expect(page.getByLabel('Title')).toHaveValue('');
  });
});

test('a refusal stands beside its field, which takes the keyboard', async ({ page, problems }) => {
  problems.allow(/status of 400/);
  await fillInReport(page);
  await page.getByLabel('Title').fill('  ');
  await page.getByLabel('Link').fill('ftp://example.com');
  await button(page, 'Add to the map').click();
  await expect(page.getByLabel('Title')).toHaveAccessibleDescription('Title must not be empty.');
  await expect(field(page, 'Link')).toHaveAccessibleDescription('Link must be an http or https address.');
  await expect(page.getByLabel('Title')).toBeFocused();
  await expectAccessible(page);

  await page.getByLabel('Title').fill('Road closed');
  await expect(text(page, 'Title must not be empty.')).toBeHidden();
});

test.describe('downloads', () => {
  test('a file keeps the name that the server gives it', async ({ page, api }) => {
    await api.create('keywords', { keyword: 'Überschwemmung' });
    await page.goto('/watchlist/keywords');
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export CSV').click()]);
    expect(download.suggestedFilename()).toBe('keywords.csv');
    expect(await readFile(await download.path(), 'utf8')).toContain('Überschwemmung');
  });

  test('Export while signed out saves nothing, and leads to the login page', async ({ page, network }) => {
    const saved: string[] = [];
    page.on('download', (download) => saved.push(download.suggestedFilename()));
    await page.goto('/watchlist/keywords');
    await expect(text(page, 'No keywords are watched yet.')).toBeVisible();
    await network.endSessionBefore(() => button(page, 'Export CSV').click());
    await expect(page).toHaveURL('/login');
    expect(saved).toEqual([]);
  });

  test('a download that fails says why', async ({ page, network }) => {
    await page.goto('/watchlist/keywords');
    await network.fail(/\/api\/export\//);
    await button(page, 'Export CSV').click();
    await expect(page.getByRole('alert')).toHaveText('Nothing was downloaded. Failure arranged by the test');
  });
});

test('an address that looks like a file and is none shows Page Not Found', async ({ page, problems }) => {
  problems.allow(/status of 404/);
  await page.goto('/foo.bar');
  await expect(heading(page, 'Page Not Found')).toBeVisible();
});
