import { ARTICLE_COLLECTIONS } from '#shared/articles/kinds.ts';
import { FEED_COLLECTIONS } from '#shared/feeds/kinds.ts';
import { bodyOf, type Figure, medianMs, type Portal, timeOf } from './harness.ts';
import { inventedWord } from './invented-text.ts';
import { LIST_SCREENS } from './screens.ts';

const COLLECTIONS = [...ARTICLE_COLLECTIONS, ...FEED_COLLECTIONS];

const CHANGES: Record<string, (portal: Portal, collection: string) => ReturnType<Portal['admin']['post']>> = {
  'an addition': ({ admin }, name) => admin.post(`/api/collections/${name}`, newcomerTo(name)),
  'an edit': ({ admin }, name) => admin.patch(`/api/collections/${name}/2`, { title: `Edit ${Date.now()}` }),
};

function newcomerTo(collection: string): object {
  const subSection = { threatActorArticles: 'ransomware', geoArticles: 'other' }[collection];
  return { title: 'Newcomer', subSection };
}

async function measureAfterChanges(portal: Portal): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [name, change] of Object.entries(CHANGES)) {
    for (const collection of COLLECTIONS) bodyOf(await change(portal, collection));
    const times = [];
    for (const paths of Object.values(LIST_SCREENS)) {
      times.push(await timeOf(() => Promise.all(paths.map(portal.fetch))));
    }
    figures.push({
      name: `The slowest, just after ${name}`,
      value: Math.max(...times),
      unit: 'ms',
      atMost: 50,
    });
  }
  return figures;
}

async function measureTextFilter({ fetch }: Portal): Promise<Figure[]> {
  const time = (filter: string): Promise<number> =>
    medianMs(9, () => fetch(`/api/collections/ransomlook_news?limit=10&${filter}`));
  const scanMs = await time('victim=qz');
  return [
    { name: 'Victims, by a field that no index holds', value: scanMs, unit: 'ms' },
    { name: '  by a word', value: await time(`q=${inventedWord(100_777)}`), unit: 'ms', atMost: scanMs / 2 },
    { name: '  by two letters', value: await time('q=qz'), unit: 'ms', atMost: scanMs / 2 },
  ];
}

/** With the figures of the usual size, each screen may take twice as long as it did there. */
export async function measureLists(portal: Portal, usual: Figure[] = []): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [name, paths] of Object.entries(LIST_SCREENS)) {
    const value = await medianMs(60, () => Promise.all(paths.map(portal.fetch)));
    const before = usual.find((figure) => figure.name === name)?.value;
    figures.push({ name, value, unit: 'ms', atMost: before && 2 * before });
  }
  return [...figures, ...(await measureAfterChanges(portal)), ...(await measureTextFilter(portal))];
}
