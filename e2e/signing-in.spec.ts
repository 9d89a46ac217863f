import type { Locator, Page } from '@playwright/test';
import { sentLink } from '#shared/sent-links.ts';
import { expectAccessible } from './support/accessibility.ts';
import { signIn } from './support/api.ts';
import { SIGNED_OUT } from './support/problems.ts';
import { button, field, heading, logIn, profile, text } from './support/screen.ts';
import { COLLEAGUE } from './support/server.ts';
import { expect, test } from './support/test.ts';

const HOUR = 3_600_000;
const OFFLINE = /ERR_INTERNET_DISCONNECTED/;
const OFFER = 'Open that page';

const serverStatus = async (page: Page) => (await page.request.get('/api/portal')).status();

async function openNews(page: Page): Promise<void> {
  await page.goto('/news');
  await expect(text(page, 'No Cyber News articles found.')).toBeVisible();
}

test.beforeEach(({ problems }) => problems.allow(SIGNED_OUT));

test.describe('without a connection', () => {
  test('a failed refresh signs out, and a reload does not undo that', async ({ page, context, network }) => {
    await page.clock.install();
    await openNews(page);
    const cookies = await context.cookies();
    await network.drop(/\/api\//);
    await page.clock.fastForward(HOUR);
    await expect(page).toHaveURL('/login');
    await expect(page.getByText(/You are logged out/)).toBeVisible();
    await expectAccessible(page);

    // A page of its own has none of the first one's memory, nor its dropped requests.
    await page.close();
    const reopened = await context.newPage();
    await reopened.goto('/news');
    await expect(reopened).toHaveURL('/login');
    await context.addCookies(cookies);
    expect(await serverStatus(reopened)).toBe(401);
  });

  test('Log Out leaves every tab at once, and the server hears of it and of unsaved text later', async ({
    page,
    context,
    api,
    problems,
  }) => {
    problems.allow(OFFLINE);
    const other = await context.newPage();
    await openNews(other);
    await page.goto('/advisories/create');
    await expect(field(page, 'Title')).toBeVisible();
    await context.setOffline(true);
    await field(page, 'Title').fill('Typed on a train');
    await button(page, 'Log Out').click();
    await expect(page).toHaveURL('/login');
    await expect(other).toHaveURL('/login');
    await other.close();
    expect((await api.call('GET', '/api/auth/session')).user).not.toBeNull();

    await context.setOffline(false);
    await expect.poll(async () => (await api.call('GET', '/api/auth/session')).user).toBeNull();
    await logIn(page);
    await expect(profile(page)).toBeVisible();
    await page.goto('/advisories/create');
    await button(page, 'Recover').click();
    await expect(field(page, 'Title')).toHaveValue('Typed on a train');
  });

  test('an outage is called one, and the page opens when it ends', async ({ page, network }) => {
    const mend = await network.fail(/\/api\/auth\/session/);
    await page.goto('/news');
    await expect(heading(page, 'The Portal Is Unavailable')).toBeVisible();
    await expect(page).toHaveURL('/news');
    await expectAccessible(page);
    mend();
    await expect(heading(page, 'News')).toBeVisible({ timeout: 15_000 });
  });
});

test.describe('as a visitor', () => {
  test.use({ signedIn: false });

  test('a link that the portal sent leads to its page, once', async ({ page, api, server }) => {
    const { id } = await api.create('advisoryArticles', { title: 'Gateway flaw' });
    await page.goto(sentLink(server.url, `/advisories/view/${id}`));
    await expect(page).toHaveURL('/login');
    await page.reload();
    await logIn(page);
    await expect(heading(page, 'Gateway flaw')).toBeVisible();
    await expect(page).toHaveURL(`/advisories/view/${id}`);

    await button(page, 'Log Out').click();
    await logIn(page);
    await expect(heading(page, 'Global Intelligence Map')).toBeVisible();
    await expect(button(page, OFFER)).toBeHidden();
  });

  test('any other address is offered on the home page', async ({ page }) => {
    await page.goto('/search?q=gateway');
    await logIn(page);
    await expect(heading(page, 'Global Intelligence Map')).toBeVisible();
    await expect(page).toHaveURL('/');
    await button(page, OFFER).click();
    await expect(page).toHaveURL('/search?q=gateway');
  });

  test("the offer does not cover Ask's question", async ({ page }) => {
    await page.goto('/news');
    await logIn(page);
    await button(page, 'Chat').click();
    const notice = page.getByRole('status').filter({ has: button(page, OFFER) });
    const edge = async (part: Locator, side: 'left' | 'right' | 'top' | 'bottom') =>
      (await part.evaluate((element) => element.getBoundingClientRect().toJSON()))[side];
    const question = field(page, 'Question');
    await page.setViewportSize({ width: 1440, height: 900 });
    await expect.poll(async () => (await edge(notice, 'right')) < (await edge(question, 'left'))).toBe(true);
    await page.setViewportSize({ width: 390, height: 844 });
    await expect.poll(async () => (await edge(notice, 'bottom')) < (await edge(question, 'top'))).toBe(true);
  });

  test('a marked address never leads off the portal', async ({ page, server }) => {
    // To a browser, the same server under another name is another site.
    const otherSite = `localhost:${new URL(server.url).port}`;
    await page.goto(`${server.url}//${otherSite}/?via=message`);
    await logIn(page);
    await expect(heading(page, 'Page Not Found')).toBeVisible();
    await expect(page).toHaveURL(`/${otherSite}/`);
  });
});

test('someone who is signed in gets a sent link without its mark', async ({ page, server }) => {
  await page.goto(sentLink(server.url, '/brief?period=week'));
  await expect(page).toHaveURL('/brief?period=week');
});

test.describe('when a colleague signs in with the same browser', () => {
  test.use({ ownServer: {} });
  test.beforeEach(({ server }) =>
    server.command(['user', 'add', COLLEAGUE.email], `${COLLEAGUE.password}\n`),
  );

  test('an idle tab shows who it now is', async ({ page, context, server }) => {
    await openNews(page);
    await signIn(context.request, server.url, COLLEAGUE);
    await (await context.newPage()).goto('/advisories');
    await expect(profile(page)).toHaveText(COLLEAGUE.email);
    await expect(page.getByText(/has signed in from another tab/)).toBeVisible();
    await expect(page).toHaveURL('/');
  });

  test("a tab that hasn't noticed writes nothing as them, and its text waits for its writer", async ({
    page,
    context,
    request,
    server,
  }) => {
    await page.goto('/advisories/create');
    await expect(field(page, 'Title')).toBeVisible();
    await signIn(context.request, server.url, COLLEAGUE);
    await field(page, 'Title').fill('Not for the colleague');
    await field(page, 'Title').evaluate((input: HTMLInputElement) => input.form?.requestSubmit());
    await expect(profile(page)).toHaveText(COLLEAGUE.email);
    await expect(button(page, 'Continue writing')).toBeHidden();

    await button(page, 'Log Out').click();
    await logIn(page);
    await button(page, 'Continue writing').click();
    await expect(field(page, 'Title')).toHaveValue('Not for the colleague');

    await signIn(request, server.url, COLLEAGUE);
    for (const path of ['/api/unsaved', '/api/collections/advisoryArticles']) {
      expect((await (await request.get(path)).json()).items, path).toEqual([]);
    }
  });
});
