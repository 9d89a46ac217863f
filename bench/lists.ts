import { type Figure, medianMs, type Portal, timeOf } from './harness.ts';
import { inventedWord } from './invented-text.ts';
import { LIST_SCREENS } from './screens.ts';

const SCREENS = {
  ...LIST_SCREENS,
  'Victims, by text': [`/api/collections/ransomlook_news?limit=10&q=${inventedWord(100_777)}`],
};

/** Give it a server that has just started, so that the first load has to count. */
export async function measureLists({ fetch }: Portal, usual: Figure[] = []): Promise<Figure[]> {
  const figures: Figure[] = [];
  let firstMs = 0;
  for (const [name, paths] of Object.entries(SCREENS)) {
    const load = (): Promise<unknown> => Promise.all(paths.map(fetch));
    firstMs = Math.max(firstMs, await timeOf(load));
    const before = usual.find((figure) => figure.name === name)?.value;
    figures.push({ name, value: await medianMs(60, load), unit: 'ms', atMost: before && 2 * before });
  }
  return [...figures, { name: 'Slowest first load, which counts', value: firstMs, unit: 'ms' }];
}
