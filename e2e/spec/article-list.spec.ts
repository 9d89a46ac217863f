import type { Page } from '@playwright/test';
import {
  button,
  cells,
  checkbox,
  columns,
  content,
  firstColumn,
  heading,
  openFilter,
  radio,
  rows,
  text,
} from '../support/screen.ts';
import { expect, test } from '../support/test.ts';
import { GEO, KINDS, LISTED, TAGS, THREAT_ACTOR } from './examples.ts';

/** The specification gives these lists no order. */
async function expectTitles(page: Page, titles: string[]): Promise<void> {
  await expect
    .poll(async () => (await firstColumn(page).allTextContents()).sort())
    .toEqual(titles.toSorted());
}

for (const { name, collection, list, place, title, createButton, snippet, texts } of KINDS) {
  test.describe(`the ${name} list`, () => {
    const mixed = [
      { ...place, title: 'Law', draft: false, tags: ['Law Sector'] },
      { ...place, title: 'Both', draft: false, tags: ['Law Sector', 'Financial Sector'] },
      { ...place, title: 'Unfinished', draft: true, tags: ['Financial Sector'] },
      { ...place, title: 'Untagged', draft: false, tags: [] },
    ];

    test('has its heading, columns and buttons', async ({ page, api }) => {
      const { id } = await api.create(collection, {
        ...place,
        ...LISTED,
        title: 'One',
        [snippet.field]: 'Short',
      });
      await page.goto(list);
      await expect(heading(page, title)).toBeVisible();
      await expect(columns(page)).toHaveText(['Title', snippet.column, 'Status', 'Tags', 'Actions']);
      await expect(cells(rows(page))).toHaveText(['One', 'Short', 'Published', 'Law Sector', 'View']);

      await button(rows(page), /^View/).click();
      await expect(page).toHaveURL(`${list}/view/${id}`);
      await page.goBack();
      await button(content(page), createButton).click();
      await expect(page).toHaveURL(`${list}/create`);
    });

    test("cuts at 50 characters, and shows a blank title as 'Untitled'", async ({ page, api }) => {
      await api.seed(collection, [
        { ...place, ...LISTED, title: '', [snippet.field]: 'a'.repeat(50) },
        { ...place, ...LISTED, title: 'Longer', [snippet.field]: 'b'.repeat(51) },
        { ...place, ...LISTED, title: 'Emoji', [snippet.field]: `${'c'.repeat(49)}🌋 and more` },
      ]);
      await page.goto(list);
      await expectTitles(page, ['Untitled', 'Longer', 'Emoji']);
      for (const shown of ['a'.repeat(50), `${'b'.repeat(50)}...`, `${'c'.repeat(49)}🌋...`]) {
        await expect(text(rows(page), shown)).toBeVisible();
      }
    });

    test('starts with Published True and all five tags, and filters by both', async ({ page, api }) => {
      await api.seed(collection, mixed);
      await page.goto(list);
      await expectTitles(page, ['Law', 'Both']);

      await openFilter(page);
      await expect(radio(page.getByRole('radiogroup', { name: 'Published' }), 'True')).toBeChecked();
      await expect(page.getByRole('group', { name: 'Tags' }).getByRole('checkbox')).toHaveCount(5);
      for (const tag of TAGS) await expect(checkbox(page, tag)).toBeChecked();

      await radio(page, 'False (draft/all)').click();
      await expectTitles(page, ['Law', 'Both', 'Unfinished']);
      await expect(text(rows(page).filter({ hasText: 'Unfinished' }), 'Draft')).toBeVisible();

      await checkbox(page, 'Law Sector').click();
      await expectTitles(page, ['Both', 'Unfinished']);
      for (const tag of TAGS.filter((each) => each !== 'Law Sector')) await checkbox(page, tag).click();
      await expect(text(page, texts.listEmpty)).toBeVisible();
    });

    test('says how many articles the filters hide, and shows them', async ({ page, api }) => {
      await api.seed(collection, mixed);
      await page.goto(list);
      await expect(content(page)).toContainText('2 hidden (drafts, no tags):');
      await button(content(page), 'Show').click();
      await expectTitles(page, ['Law', 'Both', 'Unfinished', 'Untagged']);
    });
  });
}

for (const { name, collection, list, place } of [THREAT_ACTOR, GEO]) {
  test(`the ${name} list holds only its own subsection`, async ({ page, api }) => {
    await api.seed(collection, [
      { ...LISTED, ...place, title: 'Here' },
      { ...LISTED, subSection: 'other', title: 'Elsewhere' },
    ]);
    await page.goto(list);
    await expectTitles(page, ['Here']);
  });
}
