import { button, content, heading, searchBox, sidebar, text } from '../support/screen.ts';
import { expect, test } from '../support/test.ts';

const GROUPS = [
  {
    group: 'Geo-Political',
    path: '/geo-political',
    prefix: 'Geo-Pol',
    entries: [
      ['country-profiles', 'Country Profiles'],
      ['country-threat-assessment', 'Country Threat Assessment'],
      ['supply-chain-assessment', 'Supply Chain Assessment'],
      ['corporate-espionage', 'Corporate Espionage'],
      ['other', 'Other'],
      ['upcoming-events', 'Upcoming Events', 'Upcoming Events (30 Days)'],
    ],
  },
  {
    group: 'Threat Actors',
    path: '/threat-actors',
    prefix: 'Threat Actors',
    entries: [
      ['terrorism', 'Terrorism'],
      ['ransomware', 'Ransomware'],
      ['financial-crime', 'Financial Crime'],
      ['organised-crime', 'Organised Crime'],
      ['opportunist', 'Opportunist'],
      ['state-sponsored', 'State Sponsored'],
      ['state-alligned', 'State Alligned'],
      ['kidnapping-hijacking', 'Kidnapping Hijacking'],
      ['political-violence', 'Political Violence'],
    ],
  },
] as const;

test('each sidebar entry leads to its screen, inside the layout', async ({ page }) => {
  await page.goto('/news');
  for (const [entry, address, title] of [
    ['Advisories', '/advisories', 'Advisories'],
    ['Travel Advice', '/travel-advice', 'Travel Advice Search'],
    ['News', '/news', 'News'],
    ['Latest Ransomware Victims', '/ransom-victims', 'Latest Ransomware Victims'],
    ['Home', '/', 'Global Intelligence Map'],
  ] as const) {
    await button(sidebar(page), entry).click();
    await expect(page).toHaveURL(address);
    await expect(heading(content(page), title)).toBeVisible();
    await expect(searchBox(page)).toBeVisible();
    await expect(page.getByRole('contentinfo')).toBeVisible();
  }
});

for (const { group, path, prefix, entries } of GROUPS) {
  test(`the ${group} group lists its subsections`, async ({ page }) => {
    await page.goto('/news');
    await button(sidebar(page), group).click();
    await expect(sidebar(page).locator(`a[href^="${path}/"]`)).toHaveText(
      entries.map(([, title, label]) => label ?? title),
    );
    for (const [slug, title, label] of entries) {
      await button(sidebar(page), label ?? title).click();
      await expect(page).toHaveURL(`${path}/${slug}`);
      await expect(heading(page, `${prefix}: ${title}`)).toBeVisible();
    }
  });
}

test('the footer says confidential, legal action and 2025, whatever the year', async ({ page }) => {
  await page.clock.setFixedTime('2031-03-04T20:05:00Z');
  await page.goto('/news');
  const footer = page.getByRole('contentinfo');
  for (const words of [/confidential/i, /without prior permission/, /legal action/, /© 2025/]) {
    await expect(footer).toContainText(words);
  }
});

test('the profile card has the email, and a running en-GB date and time', async ({ page }) => {
  await page.clock.install({ time: '2031-03-04T20:05:00Z' });
  await page.goto('/news');
  const header = page.getByRole('banner');
  await expect(text(header, 'admin@example.test')).toBeVisible();
  await expect(header).toContainText(/04\/03\/2031,? 15:05/);
  await page.clock.fastForward('10:00');
  await expect(header).toContainText(/04\/03\/2031,? 15:15/);
});

test("the profile card says 'Unknown' without an email", async ({ page }) => {
  await page.route(/\/api\/auth\/session/, async (route) => {
    const session = await (await route.fetch()).json();
    await route.fulfill({ json: { ...session, user: { ...session.user, email: '' } } });
  });
  await page.goto('/news');
  await expect(text(page.getByRole('banner'), 'Unknown')).toBeVisible();
});

test('the header has a chat button, which opens Ask and leaves the screen as it is', async ({ page }) => {
  await page.goto('/news');
  await page.getByRole('banner').getByRole('button', { name: /chat/i }).click();
  await expect(heading(page, 'Ask')).toBeVisible();
  await expect(page).toHaveURL('/news');
  await expect(heading(page, 'News')).toBeVisible();
});

test('the theme toggle switches between light and dark, and is remembered', async ({ page }) => {
  const isDark = () =>
    page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)?.[0]) < 128);
  await page.goto('/news');
  await button(sidebar(page), 'Dark').click();
  await expect.poll(isDark).toBe(true);
  await page.reload();
  await expect(heading(page, 'News')).toBeVisible();
  expect(await isDark()).toBe(true);
  await button(sidebar(page), 'Light').click();
  await expect.poll(isDark).toBe(false);
});

test('an unknown address gets a not-found page inside the layout', async ({ page }) => {
  await page.goto('/no/such/page');
  await expect(content(page).getByRole('heading', { name: /not found/i })).toBeVisible();
  await expect(page).toHaveURL('/no/such/page');
  await button(sidebar(page), 'News').click();
  await expect(heading(page, 'News')).toBeVisible();
});
