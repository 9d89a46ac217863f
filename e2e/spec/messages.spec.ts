import { expectRedText, text } from '../support/screen.ts';
import { expect, test } from '../support/test.ts';
import { KINDS } from './examples.ts';

interface Screen {
  address: string;
  loading?: string;
  empty: string[];
  failed: string;
}

const DATA = /\/api\/(collections|search)/;

const SCREENS: Screen[] = [
  {
    address: '/',
    loading: 'Loading news data...',
    empty: ['No articles found at this time.'],
    failed: 'Failed to load news feed.',
  },
  {
    address: '/news',
    loading: 'Loading news...',
    empty: ['No Cyber News articles found.', 'No Geopolitical News articles found.'],
    failed: 'Failed to load news data.',
  },
  {
    address: '/travel-advice',
    loading: 'Loading travel advice news...',
    empty: ['No travel advice articles match the selected filters.'],
    failed: 'Failed to load travel advice data.',
  },
  {
    address: '/ransom-victims',
    empty: ['No ransomware incidents match the selected filters.'],
    failed: 'Failed to load ransomware incidents.',
  },
  {
    address: '/search?q=no%20such%20thing',
    loading: 'Searching...',
    empty: ['No results found for "no such thing"'],
    failed: 'An error occurred while searching. Please try again.',
  },
  ...KINDS.map(({ list, texts }) => ({
    address: list,
    loading: texts.listLoading,
    empty: [texts.listEmpty],
    failed: texts.listFailed,
  })),
];

for (const { address, loading, empty, failed } of SCREENS) {
  test(`${address} says when it is loading, empty and failing`, async ({ page, network }) => {
    const release = await network.hold(DATA);
    await page.goto(address);
    if (loading) await expect(text(page, loading).first()).toBeVisible();
    for (const message of empty) await expect(text(page, message)).toBeHidden();

    release();
    for (const message of empty) await expect(text(page, message)).toBeVisible();
    if (loading) await expect(text(page, loading)).toHaveCount(0);

    await network.fail(DATA);
    await page.reload();
    await expectRedText(text(page, failed).first());
    for (const message of empty) await expect(text(page, message)).toBeHidden();
  });
}

for (const { list, texts } of KINDS) {
  for (const [screen, loading] of [
    ['view', texts.viewLoading],
    ['edit', texts.editLoading],
  ] as const) {
    test(`${list}/${screen} says when it is loading, missing and failing`, async ({
      page,
      network,
      problems,
    }) => {
      problems.allow(/status of 404/);
      const release = await network.hold(DATA);
      await page.goto(`${list}/${screen}/no-such-id`);
      await expect(text(page, loading)).toBeVisible();
      release();
      await expectRedText(text(page, texts.notFound));

      await network.fail(DATA);
      await page.reload();
      await expectRedText(text(page, texts.loadFailed));
    });
  }
}
