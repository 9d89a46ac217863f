import type { RunResult } from '#shared/api/sources.ts';
import type { Client } from './client.ts';

export interface TestSource {
  id: string;
  run(): Promise<RunResult>;
}

export async function addSource(
  admin: Client,
  kind: string,
  url: string,
  collection?: string,
): Promise<TestSource> {
  const { status, body } = await admin.post('/api/sources', { name: `Test ${kind}`, kind, url, collection });
  if (status !== 201) throw new Error(body.error.message);
  return { id: body.id, run: async () => (await admin.post(`/api/sources/${body.id}/run`)).body };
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
