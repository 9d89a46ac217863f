import { button, checkbox, content, expectRedText, field, firstColumn, text } from '../support/screen.ts';
import { expect, test } from '../support/test.ts';
import { ADVISORY, GEO, KINDS, LISTED, THREAT_ACTOR } from './examples.ts';

for (const kind of KINDS) {
  const { name, collection, list, place, labels, texts, snippet } = kind;
  const article = { ...place, ...LISTED, title: 'Before', [snippet.field]: 'Old text' };

  test.describe(`editing the ${name}`, () => {
    test('saves every field and the tags, then leads on as specified', async ({ page, api }) => {
      const { id, createdAt } = await api.create(collection, article);
      await page.goto(`${list}/edit/${id}`);
      await expect(field(page, labels.title)).toHaveValue('Before');
      await expect(checkbox(page, 'Law Sector')).toBeChecked();
      for (const [path, label] of Object.entries(labels)) await field(page, label).fill(`New ${path}`);
      await checkbox(page, 'Law Sector').uncheck();
      await checkbox(page, 'Agriculture Sector').check();
      await button(page, 'Save Changes').click();

      await expect(page).toHaveURL(kind === ADVISORY ? '/advisories' : `${list}/view/${id}`);
      // An actor's name is also listed among the article's mentions.
      const title = kind === ADVISORY ? firstColumn(page) : page.getByRole('heading', { level: 1 });
      await expect(title).toHaveText('New title');
      const stored = await api.get(collection, id);
      expect(stored).toMatchObject({ ...place, createdAt, draft: false, tags: ['Agriculture Sector'] });
      for (const path of Object.keys(labels)) expect(stored).toHaveProperty(path, `New ${path}`);
    });

    test('deletes with one click and no confirmation, and offers Undo', async ({ page, api }) => {
      const { id } = await api.create(collection, article);
      await page.goto(`${list}/edit/${id}`);
      await button(content(page), /^Delete/).click();
      await expect(page).toHaveURL(list);
      await expect(text(page, texts.listEmpty)).toBeVisible();
      expect((await page.request.get(`/api/collections/${collection}/${id}`)).status()).toBe(404);
      expect(await api.call('GET', '/api/search?q=Before')).toMatchObject({ total: 0 });

      await button(page, 'Undo').click();
      await expect(firstColumn(page)).toHaveText(['Before']);
    });

    test('says so when saving or deleting fails, and keeps the text', async ({ page, api, network }) => {
      const { id } = await api.create(collection, article);
      await network.fail(/\/api\/collections/, 'PATCH');
      await network.fail(/\/api\/collections/, 'DELETE');
      await page.goto(`${list}/edit/${id}`);
      await field(page, labels.title).fill('After');
      await button(page, 'Save Changes').click();
      await expectRedText(text(page, 'Failed to save changes.'));
      await button(content(page), /^Delete/).click();
      await expectRedText(text(page, texts.deleteFailed));
      await expect(page).toHaveURL(`${list}/edit/${id}`);
      await expect(field(page, labels.title)).toHaveValue('After');
    });
  });
}

test("an advisory's 'Published?' is the inverse of draft, both ways", async ({ page, api }) => {
  const { id } = await api.create('advisoryArticles', { draft: true });
  for (const published of [true, false]) {
    await page.goto(`/advisories/edit/${id}`);
    await expect(checkbox(page, 'Published?')).toBeChecked({ checked: !published });
    await checkbox(page, 'Published?').setChecked(published);
    await button(page, 'Save Changes').click();
    await expect(page).toHaveURL('/advisories');
    expect(await api.get('advisoryArticles', id)).toMatchObject({ draft: !published });
  }
});

for (const { name, collection, list, place, labels } of [THREAT_ACTOR, GEO]) {
  test(`a ${name} is published from its view, never from its edit form`, async ({ page, api }) => {
    const { id } = await api.create(collection, { ...place, draft: true });
    await page.goto(`${list}/edit/${id}`);
    await field(page, labels.title).fill('Still a draft');
    await expect(content(page).getByRole('checkbox')).toHaveCount(5);
    await expect(button(content(page), /publish|draft/i)).toHaveCount(0);
    await button(page, 'Save Changes').click();
    await expect(page).toHaveURL(`${list}/view/${id}`);
    expect(await api.get(collection, id)).toMatchObject({ title: 'Still a draft', draft: true });

    await button(page, 'Publish').click();
    await expect(button(page, 'Unpublish')).toBeVisible();
    expect(await api.get(collection, id)).toMatchObject({ draft: false });
    await button(page, 'Unpublish').click();
    await expect(button(page, 'Publish')).toBeVisible();
    expect(await api.get(collection, id)).toMatchObject({ draft: true });
  });

  test(`a ${name} reached through /general keeps its stored subsection`, async ({ page, api }) => {
    const { id } = await api.create(collection, place);
    const general = list.replace(place.subSection, 'general');
    await page.goto(`${general}/view/${id}`);
    await button(content(page), 'Edit').click();
    await expect(page).toHaveURL(`${list}/edit/${id}`);

    await page.goto(`${general}/edit/${id}`);
    await field(page, labels.title).fill('Renamed');
    await button(page, 'Save Changes').click();
    await expect(page).toHaveURL(`${list}/view/${id}`);
    expect(await api.get(collection, id)).toMatchObject(place);

    await page.goto(`${general}/edit/${id}`);
    await button(content(page), /^Delete/).click();
    await expect(page).toHaveURL(list);
  });
}
