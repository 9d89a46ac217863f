import {
  button,
  checkbox,
  content,
  expectRedText,
  field,
  firstColumn,
  heading,
  text,
} from '../support/screen.ts';
import { expect, test } from '../support/test.ts';
import { KINDS, TAGS, THREAT_ACTOR } from './examples.ts';

for (const { name, collection, list, place, labels, texts } of KINDS) {
  test.describe(`a new ${name}`, () => {
    test('is published with every field, and can then be read', async ({ page, api }) => {
      await page.goto(`${list}/create`);
      for (const [path, label] of Object.entries(labels)) await field(page, label).fill(`Text for ${path}`);
      for (const tag of TAGS) await checkbox(page, tag).check();
      await checkbox(page, 'Law Sector').uncheck();
      await button(page, 'Create (Publish)').click();
      await expect(page).toHaveURL(list);
      await expect(firstColumn(page)).toHaveText(['Text for title']);

      const [stored] = await api.list(collection);
      expect(stored).toMatchObject({
        ...place,
        draft: false,
        tags: TAGS.filter((tag) => tag !== 'Law Sector'),
      });
      expect(Date.now() - Date.parse(String(stored?.createdAt))).toBeLessThan(60_000);
      for (const path of Object.keys(labels)) expect(stored).toHaveProperty(path, `Text for ${path}`);

      await page.goto(`${list}/view/${stored?.id}`);
      // A threat actor's title is also listed among the mentions, once they have loaded.
      await expect(heading(content(page), 'Text for title')).toBeVisible();
      for (const path of Object.keys(labels).filter((other) => other !== 'title'))
        await expect(text(content(page), `Text for ${path}`)).toBeVisible();
      await expect(text(content(page), 'Financial Sector')).toBeVisible();
      await expect(content(page).getByRole('textbox')).toHaveCount(0);
      await button(content(page), 'Edit').click();
      await expect(page).toHaveURL(`${list}/edit/${stored?.id}`);
    });

    test('can be saved blank as a draft, and a notice links to it', async ({ page, api }) => {
      await page.goto(`${list}/create`);
      await button(page, 'Save (Draft)').click();
      await expect(page).toHaveURL(list);
      await expect(text(page, texts.listEmpty)).toBeVisible();

      const [stored] = await api.list(collection);
      expect(stored).toMatchObject({ ...place, draft: true });
      await page.locator(`a[href="${list}/view/${stored?.id}"]`).click();
      await expect(heading(page, 'Untitled')).toBeVisible();
    });

    test('keeps its text and shows an error when saving fails', async ({ page, api, network }) => {
      const recover = await network.fail(/\/api\/collections/, 'POST');
      await page.goto(`${list}/create`);
      await field(page, labels.title).fill('Hard work');
      await button(page, 'Create (Publish)').click();
      await expectRedText(content(page).getByText(/^Failed to/));
      await expect(page).toHaveURL(`${list}/create`);
      await expect(field(page, labels.title)).toHaveValue('Hard work');

      recover();
      await button(page, 'Create (Publish)').click();
      await expect(page).toHaveURL(list);
      expect(await api.list(collection)).toMatchObject([{ title: 'Hard work' }]);
    });
  });
}

test("the advisory form is headed 'Create Advisory'", async ({ page }) => {
  await page.goto('/advisories/create');
  await expect(heading(page, 'Create Advisory')).toBeVisible();
});

test('the threat actor type is the title-cased subsection, and read-only', async ({ page, api }) => {
  const type = field(page, 'Threat Actor Type');
  await page.goto(`${THREAT_ACTOR.list}/create`);
  await expect(type).toHaveValue('Financial Crime');
  await expect(type).not.toBeEditable();
  await button(page, 'Create (Publish)').click();
  await expect(page).toHaveURL(THREAT_ACTOR.list);

  const [stored] = await api.list('threatActorArticles');
  expect(stored).toMatchObject({ threatActorType: 'Financial Crime' });
  await page.goto(`${THREAT_ACTOR.list}/edit/${stored?.id}`);
  await expect(type).toHaveValue('Financial Crime');
  await expect(type).not.toBeEditable();
});
