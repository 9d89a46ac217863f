import type { Page } from '@playwright/test';
import { expectAccessible } from '../support/accessibility.ts';
import type { Api } from '../support/api.ts';
import { content, openFilter } from '../support/screen.ts';
import { expect, test } from '../support/test.ts';
import { KINDS, news, TAGS, victims } from './examples.ts';

interface Screen {
  name: string;
  /** Fills the screen with data, and gives its address. */
  prepare(api: Api): Promise<string>;
  /** A text that shows once the screen has loaded. */
  ready: string | RegExp;
  hasFilter?: boolean;
}

const LONG = `A long headline that has to wrap, with an indicator ${'0123456789abcdef'.repeat(4)}`;
const at = (address: string) => async () => address;

function feedScreen(address: string, collection: Parameters<Api['seed']>[0], items: object[]): Screen {
  return {
    name: address,
    prepare: (api) =>
      api
        .seed(
          collection,
          [...items, {}].map((item) => ({ ...item })),
        )
        .then(at(address)),
    ready: LONG,
    hasFilter: address !== '/',
  };
}

const SCREENS: Screen[] = [
  feedScreen('/', 'cyber_news', news(LONG, 3)),
  feedScreen('/news', 'geo_news', news(LONG, 6)),
  feedScreen('/travel-advice', 'travel_advice', news(LONG, 11)),
  feedScreen('/ransom-victims', 'ransomlook_news', victims(LONG, 11)),
  { name: 'an unknown address', prepare: at('/nowhere'), ready: /not found/i },
  { name: '/admin/users', prepare: at('/admin/users'), ready: /^Last signed in/ },
  { name: '/admin/audit', prepare: at('/admin/audit'), ready: '127.0.0.1' },
  {
    name: '/account',
    prepare: (api) => api.call('POST', '/api/tokens', { name: LONG.slice(0, 100) }).then(at('/account')),
    ready: 'never used',
  },
  { name: '/admin/settings', prepare: at('/admin/settings'), ready: 'Save settings' },
  ...['/alerts', '/brief'].map(
    (address): Screen => ({
      name: address,
      async prepare(api) {
        const { total } = await api.call('GET', '/api/collections/keywords?q=to+wrap');
        if (total === 0) await api.call('POST', '/api/collections/keywords', { keyword: 'to wrap' });
        await api.seed('cyber_news', [
          { title: LONG, date: new Date().toISOString(), link: 'https://example.com/' },
        ]);
        return address;
      },
      ready: LONG,
    }),
  ),
  ...KINDS.flatMap(({ collection, list, place, snippet }): Screen[] => {
    async function seed(api: Api): Promise<string> {
      const fields = { ...place, title: LONG, [snippet.field]: LONG, tags: TAGS };
      await api.create(collection, { ...fields, draft: false });
      return (await api.create(collection, { ...fields, draft: true })).id;
    }
    const search = {
      name: '/search',
      prepare: (api: Api) => seed(api).then(at('/search?q=long')),
      ready: LONG,
    };
    return [
      { name: list, prepare: (api) => seed(api).then(at(list)), ready: LONG, hasFilter: true },
      { name: `${list}/create`, prepare: at(`${list}/create`), ready: 'Save (Draft)' },
      { name: `${list}/view`, prepare: async (api) => `${list}/view/${await seed(api)}`, ready: LONG },
      {
        name: `${list}/edit`,
        prepare: async (api) => `${list}/edit/${await seed(api)}`,
        ready: 'Save Changes',
      },
      ...(collection === 'advisoryArticles' ? [search] : []),
    ];
  }),
];

async function expectAccessibleInBothThemes(page: Page): Promise<void> {
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveCSS('color-scheme', colorScheme);
    await expectAccessible(page);
  }
}

async function expectToFitPhone(page: Page): Promise<void> {
  await page.setViewportSize({ width: 390, height: 844 });
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
}

for (const { name, prepare, ready, hasFilter } of SCREENS) {
  test(`${name} passes axe in both themes, and fits a phone`, async ({ page, api }) => {
    await page.goto(await prepare(api));
    await expect(content(page).getByText(ready).first()).toBeVisible();
    const title = await content(page).getByRole('heading', { level: 1 }).textContent();
    await expect.poll(() => page.title()).toContain(title);
    if (hasFilter) {
      await openFilter(page);
      await expect(page.getByRole('radiogroup').first()).toBeVisible();
    }
    await expectAccessibleInBothThemes(page);
    await expectToFitPhone(page);
  });
}

test.describe('as a visitor', () => {
  test.use({ signedIn: false });

  for (const address of ['/login', '/set-up#token']) {
    test(`${address} passes axe in both themes, and fits a phone`, async ({ page }) => {
      await page.goto(address);
      await expect(page.getByLabel(/email/i)).toBeVisible();
      await expectAccessibleInBothThemes(page);
      await expectToFitPhone(page);
    });
  }
});
