import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { NEWS_COLLECTIONS } from '#shared/feeds/kinds.ts';
import type { Fields } from '#shared/fields.ts';
import {
  bodyOf,
  type Figure,
  measureWait,
  openPortal,
  type Portal,
  type Settings,
  withDatabase,
  withPortal,
} from './harness.ts';
import { inventedCompany, inventedProse, seededRandom } from './invented-text.ts';
import { uploadVictims, victimPosts } from './victims.ts';

/** The server must get through every action with this heap. */
const SMALL_HEAP = { NODE_OPTIONS: '--max-old-space-size=512' };
const ADVISORIES = '/api/collections/advisoryArticles';
const random = seededRandom(1999);

/** Prepares, unmeasured, and answers the heavy action itself. */
type Action = (portal: Portal) => Promise<() => Promise<unknown>>;

function batch(collection: string, count: number, fields: (index: number) => Fields): Action {
  return async ({ admin }) => {
    const items = Array.from({ length: count }, (_, index) => ({ id: `${index}`, ...fields(index) }));
    const body = JSON.stringify({ items });
    return async () => {
      const { added, updated } = bodyOf(await admin.post(`/api/collections/${collection}/batch`, body));
      if (added + updated !== count) throw new Error(`Only ${added + updated} of ${count} were written.`);
    };
  };
}

async function saveLongArticle(
  { admin }: Portal,
  times: number,
  change: (save: number) => Fields,
): Promise<void> {
  for (let save = 0; save < times; save++) bodyOf(await admin.patch(`${ADVISORIES}/long`, change(save)));
}

const ACTIONS: Record<string, Action> = {
  'Searching and asking for "AI"':
    async ({ admin, fetch }) =>
    async () => {
      await Promise.all([fetch('/api/search?q=AI'), fetch('/api/search/further?q=AI')]);
      bodyOf(await admin.post('/api/ask', { question: 'What do we know about AI and 5G?' }));
    },

  'Changing a field of 1,000 headlines': batch('cyber_news', 1000, () => ({ source: 'Another outlet' })),
  'Retitling 200 articles': batch('advisoryArticles', 200, (index) => ({ title: `Retitled ${index}` })),
  'Adding 1,000 articles': batch('advisoryArticles', 1000, (index) => ({
    id: `added-${index}`,
    title: inventedProse(random, 40),
    context: inventedProse(random, 3000),
  })),

  'Retitling a 950 kB article five times': async (portal) => {
    bodyOf(await portal.admin.post(ADVISORIES, { id: 'long', context: inventedProse(random, 950_000) }));
    return () => saveLongArticle(portal, 5, (save) => ({ title: `Title ${save}` }));
  },

  'Reading 100 revisions of it, twice at once': async (portal) => {
    await saveLongArticle(portal, 100, (save) => ({ draft: save % 2 === 0 }));
    return () => Promise.all([1, 2].map(() => portal.fetch(`${ADVISORIES}/long/revisions?limit=100`)));
  },

  'Refusing 30 MB of nested brackets': async ({ admin }) => {
    const body = Buffer.from(`{"items":${'['.repeat(15e6)}${']'.repeat(15e6)}}`);
    return async () => {
      const { status } = await admin.post('/api/collections/cyber_news/batch', body);
      if (status !== 400) throw new Error(`Nested brackets were answered with ${status}.`);
    };
  },

  'Importing 11,000 victims': async (portal) => {
    const file = JSON.stringify(victimPosts());
    return () => uploadVictims(portal, file);
  },

  'Backing up':
    async ({ server }) =>
    async () => {
      const folder = await mkdtemp(join(tmpdir(), 'watchfloor-bench-'));
      await server.command(['backup', join(folder, 'backup')]);
      await rm(folder, { recursive: true });
    },

  'Importing 100,000 suppliers, then a keyword': async ({ admin }) => {
    const names = Array.from({ length: 100_000 }, (_, index) => inventedCompany(300_000 + index));
    const file = ['Name', ...names].join('\n');
    return async () => {
      bodyOf(await admin.post('/api/import/suppliers', file));
      bodyOf(await admin.post('/api/collections/keywords', { keyword: 'Quillwort' }));
      const { total } = bodyOf(await admin.get('/api/collections/suppliers?limit=0'));
      if (total < names.length) throw new Error(`Only ${total} suppliers were stored.`);
    };
  },
};

/** The headlines are made to look as if their source was deleted long ago. They expire from the next start on. */
async function measureRetention(settings: Settings): Promise<Figure> {
  await withDatabase(settings, (db) =>
    db
      .updateTable('feed_items')
      .set({ kept: 0, orphanedAt: '2000-01-01T00:00:00.000Z' })
      .where('collection', 'in', NEWS_COLLECTIONS)
      .execute(),
  );
  return withPortal(settings, (portal) =>
    measureWait(portal, 'Expiring 100,000 headlines', async () => {
      let looks = 0;
      for (const name of NEWS_COLLECTIONS) {
        const count = (): ReturnType<Portal['admin']['get']> =>
          portal.admin.get(`/api/collections/${name}?limit=0`);
        for (; bodyOf(await count()).total > 0; looks++) await setTimeout(250);
      }
      if (looks === 0) throw new Error('The headlines expired before anything was measured.');
    }),
  );
}

/** Give it data of the usual size, which it spoils. */
export async function* measureWaits(settings: Settings): AsyncGenerator<Figure> {
  const small = { ...settings, ...SMALL_HEAP };
  const portal = await openPortal(small);
  try {
    for (const [name, prepare] of Object.entries(ACTIONS))
      yield measureWait(portal, name, await prepare(portal));
    const days = {
      ...bodyOf(await portal.admin.get('/api/settings/retention')),
      ...Object.fromEntries(NEWS_COLLECTIONS.map((name) => [name, 1])),
    };
    bodyOf(await portal.admin.send('PUT', '/api/settings/retention', days));
  } finally {
    await portal.server.stop();
  }
  yield measureRetention(small);
}
