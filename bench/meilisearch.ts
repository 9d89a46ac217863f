import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { createClient } from '#server/testing/client.ts';
import type { Fields } from '#shared/fields.ts';
import { bodyOf, medianMs } from './harness.ts';

const ADDRESS = '127.0.0.1:7799';
/** On loopback, each compressed reply comes some 40 ms late, which is no part of its search. */
const UNCOMPRESSED = { 'accept-encoding': 'identity' };

/** The median time of each query, for 20 highlighted hits. Null when `meilisearch` is not on the PATH. */
export async function timeMeilisearch(
  documents: Fields[],
  queries: string[],
  runs: number,
): Promise<number[] | null> {
  const folder = await mkdtemp(join(tmpdir(), 'watchfloor-bench-'));
  const child = spawn('meilisearch', ['--http-addr', ADDRESS, '--no-analytics', '--log-level', 'OFF'], {
    cwd: folder,
    stdio: 'ignore',
  });
  const started = await once(child, 'spawn').catch(() => null);
  try {
    if (!started) return null;
    const client = createClient(`http://${ADDRESS}`);
    await until(() => client.get('/health').then(Boolean, () => false));
    const numbered = documents.map((document, id) => ({ ...document, id }));
    const { taskUid } = bodyOf(await client.post('/indexes/articles/documents?primaryKey=id', numbered));
    await until(async () => bodyOf(await client.get(`/tasks/${taskUid}`)).status === 'succeeded');

    const times = [];
    for (const text of queries) {
      const q = text.includes(' ') ? `"${text}"` : text;
      const request = {
        q,
        hitsPerPage: 20,
        attributesToCrop: ['*'],
        attributesToHighlight: ['*'],
        attributesToRetrieve: ['id', 'title'],
      };
      times.push(
        await medianMs(runs, async () =>
          bodyOf(await client.send('POST', '/indexes/articles/search', request, UNCOMPRESSED)),
        ),
      );
    }
    return times;
  } finally {
    if (started && child.kill()) await once(child, 'close');
    await rm(folder, { recursive: true });
  }
}

async function until(isDone: () => Promise<boolean>): Promise<void> {
  for (let tries = 0; tries < 1200; tries++) {
    if (await isDone()) return;
    await setTimeout(500);
  }
  throw new Error('Meilisearch was not ready within ten minutes.');
}
