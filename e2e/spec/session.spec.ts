import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from '@playwright/test';
import { SIGNED_OUT } from '../support/problems.ts';
import { button, heading, logIn, sidebar } from '../support/screen.ts';
import { expect, test } from '../support/test.ts';

const HOUR = 3_600_000;
const REFRESH = /\/api\/auth\/refresh/;

async function openWithClock(page: Page, address: string): Promise<void> {
  await page.clock.install();
  await page.goto(address);
  await expect(heading(page, 'News')).toBeVisible();
}

test.beforeEach(({ problems }) => problems.allow(SIGNED_OUT));

test('Log Out ends the session on the server too', async ({ page, context }) => {
  await page.goto('/news');
  const cookies = await context.cookies();
  await button(page, 'Log Out').click();
  await expect(page).toHaveURL('/login');

  await context.addCookies(cookies);
  await page.goto('/news');
  await expect(page).toHaveURL('/login');
});

test('the session is refreshed every 3,600,000 ms', async ({ page, context }) => {
  const answers: number[] = [];
  page.on('response', (response) => REFRESH.test(response.url()) && answers.push(response.status()));
  await openWithClock(page, '/news');

  // The page's clock also runs by itself, so the first jump stops a minute short.
  await page.clock.fastForward(HOUR - 60_000);
  await button(sidebar(page), 'Advisories').click();
  await expect(page.getByText('No advisories found with these filters.')).toBeVisible();
  expect(answers).toEqual([]);

  await page.clock.fastForward(60_000);
  await expect.poll(() => answers).toEqual([204]);
  await page.clock.fastForward(HOUR);
  await expect.poll(() => answers).toEqual([204, 204]);

  await page.reload();
  await expect(heading(page, 'Advisories')).toBeVisible();
  for (const cookie of await context.cookies()) expect(cookie.expires).toBe(-1);
});

test('a failed refresh signs the user out', async ({ page, network }) => {
  await network.fail(REFRESH, 'POST');
  await openWithClock(page, '/news');
  await page.clock.fastForward(HOUR);
  await expect(page).toHaveURL('/login');
  await expect.poll(async () => (await page.request.get('/api/portal')).status()).toBe(401);
});

test('a session that has ended elsewhere leads to /login', async ({ page, network }) => {
  await page.goto('/advisories');
  await expect(page.getByText('No advisories found with these filters.')).toBeVisible();
  await network.endSessionBefore(() => button(sidebar(page), 'News').click());
  await expect(page).toHaveURL('/login');
});

test.describe('as a visitor', () => {
  test.use({ signedIn: false });

  test('the token-sync address gets POST on each new token, and DELETE on sign-out', async ({
    page,
    startServer,
  }) => {
    const calls: string[] = [];
    const receiver = createServer((request, response) => {
      calls.push(`${request.method} ${request.headers.authorization ?? ''}`);
      response.end();
    });
    await once(receiver.listen(0, '127.0.0.1').unref(), 'listening');
    const { port } = receiver.address() as AddressInfo;
    const { url } = await startServer({
      settings: { WATCHFLOOR_TOKEN_SYNC_URL: `http://127.0.0.1:${port}/sync` },
    });
    const post = expect.stringMatching(/^POST Bearer \S+$/);

    await page.clock.install();
    await page.goto(`${url}/login`);
    await logIn(page);
    await expect(button(page, 'Log Out')).toBeVisible();
    await expect.poll(() => calls).toEqual([post]);
    await page.clock.fastForward(HOUR);
    await expect.poll(() => calls).toEqual([post, post]);
    await button(page, 'Log Out').click();
    await expect.poll(() => calls).toEqual([post, post, expect.stringMatching(/^DELETE/)]);
    receiver.close();
  });

  test('the printed set-up link creates the first admin', async ({ page, startServer }) => {
    const server = await startServer({
      settings: { WATCHFLOOR_ADMIN_EMAIL: undefined, WATCHFLOOR_ADMIN_PASSWORD: undefined },
    });
    await expect.poll(server.output).toMatch(/\/set-up#\S+/);
    await page.goto(/http\S+\/set-up#\S+/.exec(server.output())?.[0] ?? '');
    await page.getByLabel(/email/i).fill('first@example.test');
    await expect(page.locator('input[type=password]').first()).toBeVisible();
    for (const input of await page.locator('input[type=password]').all())
      await input.fill('a long first password');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('banner')).toContainText('first@example.test');
    const session = await page.request.get(`${server.url}/api/auth/session`);
    expect((await session.json()).user.role).toBe('admin');
  });
});
