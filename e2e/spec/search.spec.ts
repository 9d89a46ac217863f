import type { Page } from '@playwright/test';
import { button, content, heading, searchBox, text } from '../support/screen.ts';
import { expect, test } from '../support/test.ts';
import { GEO, LISTED, THREAT_ACTOR } from './examples.ts';

const cards = (page: Page) => content(page).getByRole('article');
const card = (page: Page, title: string) => cards(page).filter({ has: heading(page, title) });

test('the search box sends its text URL-encoded, and ignores blank text', async ({ page }) => {
  await page.goto('/news');
  for (const blank of ['', '   ']) {
    await searchBox(page).fill(blank);
    await searchBox(page).press('Enter');
    await expect(page).toHaveURL('/news');
  }
  await searchBox(page).fill('R&D 100% #1?');
  await searchBox(page).press('Enter');
  await expect(page).toHaveURL(/\/search\?q=R%26D%20100%25%20%231%3F$/);
  await expect(text(page, 'No results found for "R&D 100% #1?"')).toBeVisible();
});

test('hits of all three kinds have a type, a preview and a link, and are filtered by type', async ({
  page,
  api,
}) => {
  const advisory = await api.create('advisoryArticles', {
    ...LISTED,
    title: 'Notice',
    context: 'A HERON flaw',
  });
  const actor = await api.create('threatActorArticles', {
    ...THREAT_ACTOR.place,
    title: 'Crew',
    overview: 'Herons',
  });
  const geo = await api.create('geoArticles', {
    ...GEO.place,
    ...LISTED,
    title: 'Country',
    executiveSummary: 'In short',
    body: { legal: 'The Acheron act' },
  });
  await api.create('advisoryArticles', { ...LISTED, title: 'Unrelated' });
  const hits = [
    ['Threat Actors', 'Crew', 'Herons', `/threat-actors/general/view/${actor.id}`],
    ['Advisories', 'Notice', 'A HERON flaw', `/advisories/view/${advisory.id}`],
    ['Geo-Political', 'Country', 'In short', `/geo-political/general/view/${geo.id}`],
  ] as const;

  await page.goto('/search?q=heRon');
  await expect(cards(page)).toHaveCount(3);
  await expect(text(card(page, 'Crew'), 'Draft')).toBeVisible();
  await expect(text(card(page, 'Notice'), 'Draft')).toBeHidden();
  const type = content(page).getByRole('combobox');
  await expect(type.getByRole('option')).toHaveText(['All', 'Threat Actors', 'Advisories', 'Geo-Political']);
  await expect(type.locator('option:checked')).toHaveText('All');

  for (const [label, title, preview, address] of hits) {
    await type.selectOption({ label });
    await expect(text(card(page, title), label)).toBeVisible();
    await expect(cards(page)).toHaveCount(1);
    await expect(card(page, title).getByRole('paragraph').and(text(page, preview))).toBeVisible();
    await text(card(page, title), 'View Article →').click();
    await expect(page).toHaveURL(address);
    await expect(button(content(page), 'Edit')).toBeVisible();
    await page.goBack();
  }
});

test('titles and previews fall back as specified, and previews are cut at 180', async ({ page, api }) => {
  const found = { ...THREAT_ACTOR.place, malware: 'heron' };
  await api.seed('threatActorArticles', [
    { ...found, title: 'Titled', name: 'Not this', context: 'c'.repeat(181), overview: 'Not this' },
    { ...found, name: 'Named', overview: 'o'.repeat(180), description: 'Not this' },
    { ...found, title: 'Described', description: 'The description' },
    found,
  ]);
  await page.goto('/search?q=heron');
  for (const [title, preview] of [
    ['Titled', `${'c'.repeat(180)}...`],
    ['Named', 'o'.repeat(180)],
    ['Described', 'The description'],
    ['Untitled', 'No preview available'],
  ] as const) {
    await expect(card(page, title).getByRole('paragraph').and(text(page, preview))).toBeVisible();
  }
});

test("a hit of no known kind is labelled 'Unknown'", async ({ page }) => {
  const items = [{ id: 'a', source: 'otherArticles', title: 'Stray', draft: false }];
  await page.route(/\/api\/search/, (route) => route.fulfill({ json: { items, total: 1 } }));
  await page.goto('/search?q=stray');
  await expect(text(card(page, 'Stray'), 'Unknown')).toBeVisible();
});

test('field names are not searched', async ({ page, api }) => {
  await api.create('advisoryArticles', { ...LISTED, threatAssessment: 'Low' });
  await page.goto('/search?q=threatAssessment');
  await expect(text(page, 'No results found for "threatAssessment"')).toBeVisible();
});
