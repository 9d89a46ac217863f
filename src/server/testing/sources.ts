import { collectJob } from '#server/features/collector/index.ts';
import type { Portal } from '#server/platform/portal.ts';
import type { RunResult, SourceDetails } from '#shared/api/sources.ts';
import type { Answer, Client } from './client.ts';
import { startPortal, type TestPortal } from './portal.ts';
import { startUpstream, type Upstream } from './upstream.ts';

export const NEWS = '/api/collections/cyber_news';
export const STORY = { title: 'Port shuts', link: 'https://news.example/7' };

export interface TestSource {
  id: string;
  run(): Promise<RunResult>;
  details(): Promise<SourceDetails>;
}

export async function addSource(
  admin: Client,
  kind: string,
  url: string,
  collection?: string,
): Promise<TestSource> {
  const { status, body } = await admin.post('/api/sources', { name: `Test ${kind}`, kind, url, collection });
  if (status !== 201) throw new Error(body.error.message);
  return {
    id: body.id,
    run: async () => (await admin.post(`/api/sources/${body.id}/run`)).body,
    details: async () =>
      (await admin.get('/api/sources')).body.items.find(({ id }: SourceDetails) => id === body.id),
  };
}

/** One round of the schedule, to its end. */
export async function runDueSources(portal: Portal): Promise<void> {
  const job = collectJob(portal);
  await Promise.all((await job.dueKeys()).map((id) => job.run(id, new AbortController().signal)));
}

interface PortalWithFeed extends TestPortal {
  upstream: Upstream;
  source: TestSource;
  stored(): Promise<Answer['body']>;
}

/** A portal with one source of cyber news, at the upstream's `/feed`. */
export async function withFeed(answer: Parameters<Upstream['serve']>[1]): Promise<PortalWithFeed> {
  const [portal, upstream] = [await startPortal(), await startUpstream()];
  const source = await addSource(portal.admin, 'rss', upstream.serve('/feed', answer), 'cyber_news');
  return { ...portal, upstream, source, stored: async () => (await portal.admin.get(NEWS)).body.items };
}

/** Each item is given as its elements: `{ title: 'Port shuts', link: 'https://news.example/7' }`. */
export function rssOf(...items: Record<string, string>[]): string {
  const elements = (item: Record<string, string>): string =>
    Object.entries(item)
      .map(([name, text]) => `<${name}>${text}</${name}>`)
      .join('');
  const entries = items.map((item) => `<item>${elements(item)}</item>`).join('');
  return `<rss version="2.0"><channel><title>Example Wire</title>${entries}</channel></rss>`;
}
