import { SIGNED_OUT } from '../support/problems.ts';
import { button, expectRedText, heading, logIn, text } from '../support/screen.ts';
import { ADMIN } from '../support/server.ts';
import { expect, test } from '../support/test.ts';

const BAD_CREDENTIALS = 'Invalid credentials or user does not exist.';
const SIGN_IN = /\/api\/auth\/sign-in/;

test.use({ signedIn: false });

test('every address but /login sends a visitor to /login', async ({ page }) => {
  test.slow();
  const articleLists = ['/advisories', '/threat-actors/terrorism', '/geo-political/other'];
  const articleScreens = articleLists.flatMap((list) => [
    list,
    `${list}/create`,
    `${list}/view/a`,
    `${list}/edit/a`,
  ]);
  for (const address of [
    '/',
    ...articleScreens,
    '/travel-advice',
    '/news',
    '/ransom-victims',
    '/search?q=a',
    '/nowhere',
  ]) {
    await page.goto(address);
    await expect(page, address).toHaveURL('/login');
  }
});

test("'Loading...' shows while the session is checked", async ({ page, network }) => {
  const release = await network.hold(/\/api\/auth\/session/);
  await page.goto('/news');
  await expect(text(page, 'Loading...')).toBeVisible();
  await expect(page).toHaveURL('/news');
  release();
  await expect(page).toHaveURL('/login');
});

test('the login page has its title, subtitle and two required fields', async ({ page }) => {
  await page.goto('/login');
  await expect(heading(page, 'Watchfloor')).toBeVisible();
  await expect(text(page, 'Welcome - Please log in')).toBeVisible();
  for (const [placeholder, type] of [
    ['Email address', 'email'],
    ['Password', 'password'],
  ] as const) {
    const input = page.getByPlaceholder(placeholder, { exact: true });
    await expect(input).toHaveAttribute('type', type);
    await expect(input).toHaveJSProperty('required', true);
  }
});

test('a missing or malformed entry is stopped in the browser', async ({ page }) => {
  const attempts: unknown[] = [];
  page.on('request', (request) => SIGN_IN.test(request.url()) && attempts.push(request.postDataJSON().email));
  await page.goto('/login');
  await logIn(page, { email: '', password: ADMIN.password });
  await logIn(page, { email: 'not-an-address', password: ADMIN.password });
  await logIn(page, { email: 'other@example.test', password: '' });
  await logIn(page);
  await expect(page).toHaveURL('/');
  expect(attempts).toEqual([ADMIN.email]);
});

test('signing in lands on /, with a cookie that ends with the browser session', async ({
  page,
  context,
  problems,
}) => {
  problems.allow(SIGNED_OUT);
  await page.goto('/news');
  await logIn(page);
  await expect(page).toHaveURL('/');
  await expect(heading(page, 'Global Intelligence Map')).toBeVisible();

  const cookies = await context.cookies();
  expect(cookies.length).toBeGreaterThan(0);
  for (const cookie of cookies) expect(cookie).toMatchObject({ expires: -1, httpOnly: true });

  await page.reload();
  await expect(button(page, 'Log Out')).toBeVisible();
  await context.clearCookies();
  await page.reload();
  await expect(page).toHaveURL('/login');
});

for (const [name, email] of [
  ['a wrong password', ADMIN.email],
  ['an unknown account', 'nobody@example.test'],
] as const) {
  test(`${name} gets the one text that gives no account away`, async ({ page, problems }) => {
    problems.allow(/status of 401/);
    await page.goto('/login');
    await logIn(page, { email, password: 'not the password' });
    await expectRedText(text(page, BAD_CREDENTIALS));
    await expect(page).toHaveURL('/login');
  });
}

test('too many failed attempts are named as such', async ({ page, problems }) => {
  problems.allow(/status of 429/);
  const account = { email: 'locked-out@example.test', password: 'not the password' };
  for (let attempt = 0; attempt < 10; attempt++)
    await page.request.post('/api/auth/sign-in/email', { data: account });
  await page.goto('/login');
  await logIn(page, account);
  await expect(text(page, 'Too many unsuccessful login attempts. Please try again later')).toBeVisible();
});

test('a lost connection is named as such', async ({ page, network }) => {
  await network.drop(SIGN_IN);
  await page.goto('/login');
  await logIn(page);
  await expect(text(page, 'Network error. Please check your connection')).toBeVisible();
});

test('each refusal is logged with its specified message', async ({ page, problems }) => {
  problems.allow(/status of (40\d|500)/);
  const logged: string[] = [];
  page.on('console', (message) => logged.push(message.text()));
  await page.goto('/login');

  for (const [status, code, message] of [
    [400, 'INVALID_EMAIL', 'Invalid email address format'],
    [403, 'BANNED_USER', 'This account has been disabled'],
    [401, 'USER_NOT_FOUND', 'No account found with this email'],
    [401, 'INVALID_PASSWORD', 'Incorrect password'],
    [500, 'ANYTHING_ELSE', 'An error occurred during authentication'],
  ] as const) {
    await page.route(SIGN_IN, (route) => route.fulfill({ status, json: { code, message: code } }));
    await logIn(page);
    await expect.poll(() => logged.join('\n')).toContain(message);
    if (status < 500) await expect(text(page, BAD_CREDENTIALS)).toBeVisible();
  }
});
