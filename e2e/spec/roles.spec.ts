import { button, checkbox, content, field, firstColumn, logIn, text } from '../support/screen.ts';
import { expect, test } from '../support/test.ts';
import { LISTED } from './examples.ts';

test.use({ signedIn: false, ownServer: {} });

test("a user who is no admin edits, publishes and deletes another's article", async ({
  page,
  api,
  server,
}) => {
  const analyst = { email: 'analyst@example.test', password: 'another long password' };
  await server.command(['user', 'add', analyst.email], `${analyst.password}\n`);
  const { id } = await api.create('advisoryArticles', { ...LISTED, title: "The admin's", draft: true });

  await page.goto('/login');
  await logIn(page, analyst);
  await expect(page).toHaveURL('/');
  expect((await (await page.request.get('/api/auth/session')).json()).user.role).toBe('user');

  await page.goto(`/advisories/edit/${id}`);
  await field(page, 'Title').fill("The analyst's");
  await checkbox(page, 'Published?').check();
  await button(page, 'Save Changes').click();
  await expect(firstColumn(page)).toHaveText(["The analyst's"]);
  await expect(button(content(page), 'Create Advisory')).toBeVisible();

  await page.goto(`/advisories/edit/${id}`);
  await button(content(page), /^Delete/).click();
  await expect(text(page, 'No advisories found with these filters.')).toBeVisible();
});
