import { expectAccessible } from './support/accessibility.ts';
import { button, cells, content, field, firstColumn, rows, text } from './support/screen.ts';
import { expect, test } from './support/test.ts';

const LISTED = { draft: false, tags: ['Law Sector'] };

test('an address that the menu lacks takes no article, and leads to the nearest section', async ({
  page,
  api,
}) => {
  await page.goto('/threat-actors/state-aligned');
  await expect(button(content(page), 'State Alligned')).toHaveAttribute(
    'href',
    '/threat-actors/state-alligned',
  );
  await expect(button(page, 'Create Article')).toBeHidden();
  await expectAccessible(page);

  await page.goto('/threat-actors/state-aligned/create');
  await expect(page.getByRole('combobox', { name: 'Section' })).toHaveValue('state-alligned');
  await button(page, 'Save (Draft)').click();
  await expect(page).toHaveURL('/threat-actors/state-alligned');
  expect(await api.list('threatActorArticles')).toMatchObject([{ subSection: 'state-alligned' }]);
});

test('an article that is stored outside the menu can be reached, and filed', async ({ page, api }) => {
  const stray = { title: 'Paper Moth', subSection: 'state-aligned', malware: 'Wick' };
  const { id } = await api.create('threatActorArticles', stray);
  await page.goto('/threat-actors/terrorism');
  await button(page, 'List them').click();
  await expect(firstColumn(page)).toHaveText(['Paper Moth']);
  await button(page, 'View').click();
  await button(page, 'Edit').click();
  await page.getByRole('combobox', { name: 'Section' }).selectOption('Financial Crime');
  await expect(field(page, 'Threat Actor Type')).toHaveValue('Financial Crime');
  await expectAccessible(page);
  await button(page, 'Save Changes').click();
  await expect(page).toHaveURL(`/threat-actors/financial-crime/view/${id}`);
  expect(await api.get('threatActorArticles', id)).toMatchObject({ ...stray, subSection: 'financial-crime' });
});

test('lists and search show the words of a text, not its Markdown', async ({ page, api }) => {
  const context = '## Summary\n**Patch** the [gateway](https://vendor.example/bulletins/2031) today';
  await api.create('advisoryArticles', { ...LISTED, title: 'Notice', context });
  await page.goto('/advisories');
  await expect(cells(rows(page)).nth(1)).toHaveText('Summary Patch the gateway today');
  await page.goto('/search?q=notice');
  await expect(text(page, 'Summary Patch the gateway today')).toBeVisible();
});

for (const columns of [4, 7, 20]) {
  test(`a table of ${columns} columns prints within the page, with its words whole`, async ({
    page,
    api,
  }) => {
    const row = (cell: string) => `|${` ${cell} |`.repeat(columns)}\n`;
    const context = row('Jurisdiction') + row('---') + row('Compromised workstation');
    const { id } = await api.create('advisoryArticles', { context: `${context}| ${'0a1b'.repeat(16)} |` });
    await page.goto(`/advisories/view/${id}`);
    // The width of A4 inside the report's margins.
    await page.setViewportSize({ width: 657, height: 900 });
    await page.emulateMedia({ media: 'print' });

    const table = page.getByRole('article').locator('table');
    const splitWords = await table.evaluate((element) =>
      [...element.querySelectorAll('th, td')].flatMap(({ firstChild }) =>
        [...(firstChild?.textContent ?? '').matchAll(/\b[A-Za-z]+\b/g)].flatMap(({ 0: word, index }) => {
          const range = document.createRange();
          range.setStart(firstChild as Node, index);
          range.setEnd(firstChild as Node, index + word.length);
          return range.getClientRects().length > 1 ? word : [];
        }),
      ),
    );
    expect(splitWords).toEqual([]);
    expect(await table.evaluate((element) => element.getBoundingClientRect().right)).toBeLessThanOrEqual(657);
  });
}
