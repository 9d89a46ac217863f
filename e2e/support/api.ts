import { randomUUID } from 'node:crypto';
import { type APIRequestContext, type BrowserContext, request } from '@playwright/test';
import { WATCH_COLLECTIONS } from '#shared/watches/kinds.ts';
import { type Account, ADMIN } from './server.ts';

const COLLECTIONS = [
  ...WATCH_COLLECTIONS,
  'advisoryArticles',
  'threatActorArticles',
  'geoArticles',
  'cyber_news',
  'geo_news',
  'travel_advice',
  'scraped_events',
  'ransomlook_news',
] as const;
export type Collection = (typeof COLLECTIONS)[number];

type Fields = Record<string, unknown>;
export type Stored = Fields & { id: string };
export type Api = Awaited<ReturnType<typeof connect>>;

const BATCH_LIMIT = 1000;

export async function signIn(
  client: APIRequestContext,
  url: string,
  account: Account = ADMIN,
): Promise<void> {
  await client.post(`${url}/api/auth/sign-in/email`, { data: account, failOnStatusCode: true });
}

/** The admin's way into a server's public API, for seeding data and reading back what a screen stored. */
export async function connect(url: string) {
  const client = await request.newContext({ baseURL: url });

  async function call(method: string, path: string, data?: unknown) {
    const response = await client.fetch(path, { method, data });
    if (!response.ok()) throw new Error(`${method} ${path}: ${response.status()} ${await response.text()}`);
    return response.status() === 204 ? undefined : response.json();
  }

  async function list(collection: Collection): Promise<Stored[]> {
    return (await call('GET', `/api/collections/${collection}?limit=${BATCH_LIMIT}`)).items;
  }

  return {
    call,
    list,
    get: (collection: Collection, id: string): Promise<Stored> =>
      call('GET', `/api/collections/${collection}/${id}`),
    create: (collection: Collection, fields: Fields): Promise<Stored> =>
      call('POST', `/api/collections/${collection}`, fields),

    /** Stores many documents at once, in the order given. */
    async seed(collection: Collection, documents: Fields[]): Promise<Stored[]> {
      const stored = documents.map((fields) => ({ id: randomUUID(), ...fields }));
      for (let start = 0; start < stored.length; start += BATCH_LIMIT) {
        const items = stored.slice(start, start + BATCH_LIMIT);
        await call('POST', `/api/collections/${collection}/batch`, { items });
      }
      return stored;
    },

    /** Deletes one by one, so a test with hundreds of documents is quicker on a server of its own. */
    async clear(): Promise<void> {
      for (const collection of COLLECTIONS) {
        for (let items = await list(collection); items.length > 0; items = await list(collection)) {
          await Promise.all(
            items.map(({ id }) => call('DELETE', `/api/collections/${collection}/${encodeURIComponent(id)}`)),
          );
        }
      }
      const unsaved: Stored[] = (await call('GET', '/api/unsaved')).items;
      await Promise.all(unsaved.map(({ id }) => call('DELETE', `/api/unsaved/${id}`)));
    },

    /** Hashing a password is slow by design, so one session serves until a test ends it. */
    async ensureSession(): Promise<void> {
      const { user } = await call('GET', '/api/auth/session');
      if (!user) await signIn(client, url);
    },

    async shareSessionWith(context: BrowserContext): Promise<void> {
      await context.addCookies((await client.storageState()).cookies);
    },

    dispose: () => client.dispose(),
  };
}
