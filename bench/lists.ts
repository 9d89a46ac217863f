import { ARTICLE_COLLECTIONS } from '#shared/articles/kinds.ts';
import { FEED_COLLECTIONS } from '#shared/feeds/collections.ts';
import { bodyOf, type Figure, medianMs, type Portal, timeOf } from './harness.ts';
import { inventedWord } from './invented-text.ts';
import { LIST_SCREENS } from './screens.ts';

const SCREENS = {
  ...LIST_SCREENS,
  'Victims, by text': [`/api/collections/ransomlook_news?limit=10&q=${inventedWord(100_777)}`],
};

/** Makes the server forget the totals and filter options that it remembers. */
async function changeEveryCollection({ admin }: Portal): Promise<void> {
  for (const name of [...ARTICLE_COLLECTIONS, ...FEED_COLLECTIONS]) {
    bodyOf(await admin.patch(`/api/collections/${name}/2`, { title: `Changed at ${Date.now()}` }));
  }
}

export async function measureLists(portal: Portal, usual: Figure[] = []): Promise<Figure[]> {
  const figures: Figure[] = [];
  let recountingMs = 0;
  for (const [name, paths] of Object.entries(SCREENS)) {
    const load = (): Promise<unknown> => Promise.all(paths.map(portal.fetch));
    const before = usual.find((figure) => figure.name === name)?.value;
    figures.push({ name, value: await medianMs(60, load), unit: 'ms', atMost: before && 2 * before });
    await changeEveryCollection(portal);
    recountingMs = Math.max(recountingMs, await timeOf(load));
  }
  return [...figures, { name: 'The slowest, just after a change', value: recountingMs, unit: 'ms' }];
}
