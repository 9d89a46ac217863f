import type { Page } from '@playwright/test';
import { expectAccessible } from './support/accessibility.ts';
import { button, content, field, radio, text } from './support/screen.ts';
import { expect, test } from './support/test.ts';

const LISTED = { draft: false, tags: ['Law Sector'] };
const KEPT = 'Unsaved text kept for you';
const GIF = 'R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7';

async function pastePicture(page: Page, label: string): Promise<void> {
  await field(page, label).evaluate((area, gif) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(
      new File([Uint8Array.from(atob(gif), (byte) => byte.charCodeAt(0))], 'image.png'),
    );
    area.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, GIF);
  await expect(field(page, label)).toHaveValue(/attachment:/);
}

async function expectPictures(page: Page, id: string, count: number): Promise<void> {
  await page.goto(`/advisories/view/${id}`);
  const pictures = page.getByRole('article').locator('p img');
  await expect(pictures).toHaveCount(count);
  for (const picture of await pictures.all()) await expect(picture).toHaveJSProperty('naturalWidth', 1);
}

async function reload(page: Page): Promise<void> {
  page.once('dialog', (dialog) => dialog.accept());
  await page.reload();
}

test('a text that is recovered in a second tab becomes a second article', async ({ page, context, api }) => {
  await page.goto('/advisories/create');
  await field(page, 'Title').fill('First');
  await pastePicture(page, 'Context');
  await expect(text(page, KEPT)).toBeVisible();

  const tab = await context.newPage();
  await tab.goto('/advisories');
  await button(tab, 'Recover').click();
  await field(tab, 'Title').fill('Second');
  await expect
    .poll(async () =>
      JSON.stringify(await api.call('GET', '/api/unsaved'))
        .match(/First|Second/g)
        ?.sort(),
    )
    .toEqual(['First', 'Second']);

  await button(page, 'Create (Publish)').click();
  await expect(page).toHaveURL('/advisories');
  await button(tab, 'Save (Draft)').click();
  await expect(tab).toHaveURL('/advisories');

  const [second, first] = await api.list('advisoryArticles');
  expect(first).toMatchObject({ title: 'First', draft: false, version: 1 });
  expect(second).toMatchObject({ title: 'Second', draft: true, version: 1 });
  expect(await api.call('GET', '/api/unsaved')).toMatchObject({ total: 0 });
  await api.call('DELETE', `/api/collections/advisoryArticles/${first?.id}`);
  await expectPictures(page, second?.id ?? '', 1);
});

test('a recovered text is kept once, and stays in its form over a reload', async ({ page, api }) => {
  await page.goto('/advisories/create');
  await field(page, 'Title').fill('Draft line');
  await expect(text(page, KEPT)).toBeVisible();
  const [{ id }] = (await api.call('GET', '/api/unsaved')).items;
  await reload(page);
  await button(page, 'Recover').click();
  await expect(page).toHaveURL((address) => ![null, id].includes(address.searchParams.get('unsaved')));

  await reload(page);
  await expect(field(page, 'Title')).toHaveValue('Draft line');
  await expect.poll(async () => (await api.call('GET', '/api/unsaved')).total).toBe(1);
});

test('typing comes back after Delete and Undo', async ({ page, api }) => {
  const { id } = await api.create('advisoryArticles', { ...LISTED, title: 'Gateway' });
  await page.goto(`/advisories/edit/${id}`);
  await field(page, 'Context').fill('Hard work');
  await button(content(page), 'Delete').click();
  await button(page, 'Undo').click();
  await button(page, 'Recover').click();
  await expect(field(page, 'Context')).toHaveValue('Hard work');
  await button(page, 'Save Changes').click();
  await expect(page).toHaveURL('/advisories');
  expect(await api.list('advisoryArticles')).toMatchObject([{ id, title: 'Gateway', context: 'Hard work' }]);
});

test.describe('on a bad connection', () => {
  test.beforeEach(({ problems }) => problems.allow(/net::ERR_FAILED/));

  test('an edit whose reply was lost is saved again with more text', async ({ page, api, network }) => {
    const { id } = await api.create('advisoryArticles', { ...LISTED, risk: 'Low' });
    await page.goto(`/advisories/edit/${id}`);
    await network.loseReply(/advisoryArticles/);
    await field(page, 'Context').fill('One');
    await button(page, 'Save Changes').click();
    await expect(text(page, 'Failed to save changes.')).toBeVisible();
    await field(page, 'Context').fill('One, two');
    await button(page, 'Save Changes').click();
    await expect(page).toHaveURL('/advisories');
    expect(await api.get('advisoryArticles', id)).toMatchObject({
      ...LISTED,
      risk: 'Low',
      context: 'One, two',
    });
  });

  test('a new article whose reply was lost is recovered as an edit of it', async ({ page, api, network }) => {
    await page.goto('/advisories/create');
    await network.loseReply(/advisoryArticles/);
    await field(page, 'Title').fill('One');
    await button(page, 'Save (Draft)').click();
    await expect(text(page, 'Failed to create advisory.')).toBeVisible();
    await field(page, 'Title').fill('One, two');
    await expect(text(page, KEPT)).toBeVisible();
    await reload(page);
    await button(page, 'Recover').click();
    await button(page, 'Save Changes').click();
    await expect(page).toHaveURL('/advisories');
    expect(await api.list('advisoryArticles')).toMatchObject([{ title: 'One, two' }]);
  });

  test('a preview that cannot be loaded leaves the form as it is', async ({ page, network }) => {
    await page.goto('/advisories/create');
    await field(page, 'Context').fill('Hard work');
    await network.drop(/\/assets\//);
    await button(page, 'Preview').first().click();
    await expect(page.getByText('The preview could not be loaded.')).toBeVisible();
    await expect(field(page, 'Context')).toHaveValue('Hard work');
  });

  test('a save that hangs gives up, and can be made again', async ({ page, api }) => {
    await page.clock.install();
    await page.goto('/advisories/create');
    await page.route(/advisoryArticles$/, () => {}, { times: 1 });
    await field(page, 'Title').fill('Slow');
    await button(page, 'Save (Draft)').click();
    await expect(field(page, 'Title')).toBeDisabled();
    await page.clock.fastForward(30_000);
    await expect(text(page, 'Failed to create advisory.')).toBeVisible();
    await button(page, 'Save (Draft)').click();
    await expect(page).toHaveURL('/advisories');
    expect(await api.list('advisoryArticles')).toMatchObject([{ title: 'Slow' }]);
  });
});

test.describe('with a colleague', () => {
  test.use({ ownServer: {} });
  test.beforeEach(({ problems }) => problems.allow(/status of 40[49]/));

  for (const clashes of [false, true]) {
    test(`two pasted pictures both stay${clashes ? ', also when a text clashes' : ''}`, async ({
      page,
      colleague,
      api,
    }) => {
      const { id } = await api.create('advisoryArticles', LISTED);
      for (const [writer, label] of [
        [page, 'Context'],
        [colleague, 'Recommendations'],
      ] as const) {
        await writer.goto(`/advisories/edit/${id}`);
        await pastePicture(writer, label);
        if (clashes) await field(writer, 'Title').fill(label);
      }
      await button(colleague, 'Save Changes').click();
      await expect(colleague).toHaveURL('/advisories');
      await button(page, 'Save Changes').click();
      if (clashes) {
        await radio(page, 'Keep mine').check();
        await button(page, 'Save these choices').click();
      }
      await expect(page).toHaveURL('/advisories');
      await expectPictures(colleague, id, 2);
    });
  }

  async function typeWhileColleagueDeletes(page: Page, colleague: Page, id: string): Promise<void> {
    await page.goto(`/advisories/edit/${id}`);
    await field(page, 'Context').fill('Hard work');
    await expect(text(page, KEPT)).toBeVisible();
    await colleague.goto(`/advisories/edit/${id}`);
    await button(content(colleague), 'Delete').click();
    await expect(colleague).toHaveURL('/advisories');
  }

  test('typing in an article that they deleted can bring it back', async ({ page, colleague, api }) => {
    const { id } = await api.create('advisoryArticles', { ...LISTED, title: 'Gateway' });
    await typeWhileColleagueDeletes(page, colleague, id);
    await reload(page);
    await expect(text(page, 'Advisory not found.')).toBeVisible();
    await expect(button(page, 'Recover as a new article')).toBeVisible();
    await expectAccessible(page);
    await button(page, 'Restore the article with my text').click();
    await button(page, 'Save Changes').click();
    await expect(page).toHaveURL('/advisories');
    expect(await api.list('advisoryArticles')).toMatchObject([
      { id, title: 'Gateway', context: 'Hard work' },
    ]);
  });

  test('typing outlasts the purge, as a new article with the same marking', async ({
    page,
    colleague,
    api,
  }) => {
    const { id } = await api.create('advisoryArticles', { ...LISTED, tlp: 'RED' });
    await typeWhileColleagueDeletes(page, colleague, id);
    await api.call('DELETE', `/api/trash/advisoryArticles/${id}`);
    page.once('dialog', (dialog) => dialog.accept());
    await page.goto('/advisories');
    await button(page, 'Recover as a new article').click();
    await button(page, 'Save (Draft)').click();
    await expect(page).toHaveURL('/advisories');
    expect(await api.list('advisoryArticles')).toMatchObject([{ context: 'Hard work', tlp: 'RED' }]);
  });
});
