import {
  button,
  cells,
  columns,
  expectChoices,
  firstColumn,
  heading,
  openFilter,
  openOutside,
  radio,
  rows,
  text,
} from '../support/screen.ts';
import { expect, test } from '../support/test.ts';
import { numbered, victims } from './examples.ts';

test('victims are listed newest first, ten a page', async ({ page, api }) => {
  await api.seed('ransomlook_news', victims('Firm', 21));
  await page.goto('/ransom-victims');
  await expect(heading(page, 'Latest Ransomware Victims')).toBeVisible();
  await expect(columns(page)).toHaveText(['Victim', 'Date', 'Group', 'Link']);
  await expect(firstColumn(page)).toHaveText(numbered('Firm', 1, 10));
  await expect(cells(rows(page).first())).toHaveText(['Firm 1', /30\/06\/2025/, 'examplelock', 'Open']);
  await expect(text(page, 'Page 1 of 3')).toBeVisible();
  await expect(button(page, 'Previous')).toBeDisabled();

  await button(page, 'Next').click();
  await expect(firstColumn(page)).toHaveText(numbered('Firm', 11, 20));
  await button(page, 'Next').click();
  await expect(firstColumn(page)).toHaveText(['Firm 21']);
  await expect(button(page, 'Next')).toBeDisabled();
  await button(page, 'Previous').click();
  await expect(text(page, 'Page 2 of 3')).toBeVisible();
});

test('Open uses a new tab with no opener and no referrer', async ({ page, api }) => {
  await api.seed('ransomlook_news', victims('Firm', 1));
  await page.goto('/ransom-victims');
  expect(await openOutside(page, button(rows(page), /^Open/))).toEqual({
    url: 'https://news.example/1',
    hasOpener: false,
    referrer: '',
  });
});

test('a victim with nothing in it has fallbacks, and one page has no pager', async ({ page, api }) => {
  await api.seed('ransomlook_news', [{}]);
  await page.goto('/ransom-victims');
  await expect(cells(rows(page))).toHaveText(['No Victim', 'Unknown', 'Unknown', 'No Link']);
  await expect(button(page, 'Next')).toHaveCount(0);
});

test('Group and Date filter together, by UTC day, and return to page 1', async ({ page, api }) => {
  await api.seed('ransomlook_news', [
    // In the browser's own time zone these two fall on the same day.
    ...numbered('Late', 1, 11).map((victim) => ({ victim, group: 'alpha', date: '2025-06-01T23:30:00Z' })),
    { victim: 'Early', group: 'beta', date: '2025-06-02T00:30:00Z' },
    { victim: 'Vague', group: 'Unknown', date: 'Unknown' },
    { victim: 'Blank', group: '', date: '' },
  ]);
  const group = page.getByRole('radiogroup', { name: 'Group' });
  const date = page.getByRole('radiogroup', { name: 'Date' });
  await page.goto('/ransom-victims');

  for (const [list, choice] of [
    [group, 'alpha'],
    [date, '01/06/2025'],
  ] as const) {
    await button(page, 'Next').click();
    await expect(text(page, 'Page 2 of 2')).toBeVisible();
    if (!(await list.isVisible())) await openFilter(page);
    await expect(radio(list, 'All')).toBeChecked();
    await radio(list, choice).click();
    await expect(text(page, 'Page 1 of 2')).toBeVisible();
  }
  await expectChoices(page, 'Group', ['All', 'alpha', 'beta']);
  await expectChoices(page, 'Date', ['All', '02/06/2025', '01/06/2025']);

  await radio(date, '02/06/2025').click();
  await expect(text(page, 'No ransomware incidents match the selected filters.')).toBeVisible();
  await radio(group, 'All').click();
  await expect(firstColumn(page)).toHaveText(['Early']);
});
