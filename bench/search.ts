import { ARTICLE_COLLECTIONS } from '#shared/articles/kinds.ts';
import type { Fields } from '#shared/fields.ts';
import { bodyOf, type Figure, medianMs, type Portal } from './harness.ts';
import { timeMeilisearch } from './meilisearch.ts';
import { QUERIES } from './seed.ts';

/** Enough for the warm-up to finish compiling the server and the client. */
const RUNS = 300;
const SCREEN_RUNS = 30;
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export async function measureSearch({ admin, fetch }: Portal): Promise<Figure[]> {
  async function readEverything(): Promise<Fields[]> {
    const documents = [];
    for (const name of ARTICLE_COLLECTIONS) {
      for (let offset = 0, total = 1; offset < total; offset += 1000) {
        const page = bodyOf(await admin.get(`/api/collections/${name}?limit=1000&offset=${offset}`));
        documents.push(...page.items);
        total = page.total;
      }
    }
    return documents;
  }

  const figures: Figure[] = [];
  const ours: number[] = [];
  for (const [name, { text }] of Object.entries(QUERIES)) {
    const search = async (): Promise<number> =>
      bodyOf(await admin.get(`/api/search?limit=20&q=${encodeURIComponent(text)}`)).total;
    const scan = async (): Promise<number> =>
      (await readEverything()).filter((document) =>
        JSON.stringify(document).toLowerCase().includes(text.toLowerCase()),
      ).length;
    if ((await search()) !== (await scan())) throw new Error(`Search and the scan disagree on "${text}".`);

    const [indexedMs, scanMs] = [await medianMs(RUNS, search), await medianMs(3, scan)];
    ours.push(indexedMs);
    figures.push(
      { name: `Search, ${name}`, value: indexedMs, unit: 'ms' },
      { name: '  reading and scanning instead', value: scanMs, unit: 'ms' },
      {
        name: '  faster by',
        value: scanMs / indexedMs,
        unit: 'times',
        atLeast: name === 'rare word' ? 100 : 30,
      },
    );
  }

  const theirs = await timeMeilisearch(
    await readEverything(),
    Object.values(QUERIES).map(({ text }) => text),
    RUNS,
  );
  if (!theirs) console.log('  Meilisearch is not on the PATH, so that comparison is skipped.');
  else
    figures.push(
      { name: 'All three in Meilisearch', value: sum(theirs), unit: 'ms' },
      { name: 'All three here', value: sum(ours), unit: 'ms' },
      { name: '  faster by', value: sum(theirs) / sum(ours), unit: 'times', atLeast: 1.5 },
    );

  for (const text of [...Object.values(QUERIES).map(({ text }) => text), 'AI', 'US', 'attack']) {
    const q = encodeURIComponent(text);
    const paths = [`/api/search?limit=60&offset=0&q=${q}`, `/api/search/further?limit=5&offset=0&q=${q}`];
    const value = await medianMs(SCREEN_RUNS, () => Promise.all(paths.map(fetch)));
    figures.push({ name: `Both requests of the search screen, "${text}"`, value, unit: 'ms', atMost: 50 });
  }
  return figures;
}
