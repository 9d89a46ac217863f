import { z } from 'zod';
import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { RequestFailure } from '#server/platform/outbound/request-failure.ts';
import type { Platform } from '#server/platform/platform.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { UnreadableReply } from '#server/sources/source-kind.ts';
import { sourceStatus } from '#shared/api/feeds.ts';
import { pageOf, wholePage } from '#shared/api/replies.ts';
import { runResult } from '#shared/api/sources.ts';
import { FEED_COLLECTIONS, type FeedCollection, NEWS_COLLECTIONS } from '#shared/feeds/collections.ts';
import { fetchReply } from './fetch-reply.ts';
import { KIND_NAMES, kindOf, oneIntervalFromNow } from './kind-of.ts';
import { runSourceNow } from './run-sources.ts';
import { statusOf } from './source-status.ts';
import { findSource, insertSource, listSources, type Source } from './source-store.ts';

const config = { access: 'admin' } as const;
const tags = ['sources'];

const address = z.object({
  kind: z.enum(KIND_NAMES),
  url: z.url({ protocol: /^https?$/, error: 'must be an http or https address' }).max(2000),
});
const newSource = address.extend({
  name: z.string().trim().min(1).max(200),
  collection: z.enum(FEED_COLLECTIONS).optional(),
});
const storedSource = sourceStatus.extend({ kind: z.string(), url: z.string(), nextRunAt: z.string() });

export function addSourceRoutes(server: Server, platform: Platform): void {
  const { db, outbound } = platform;

  server.get(
    '/api/feeds/status',
    {
      schema: {
        summary: 'How each source is doing',
        tags: INTERNAL,
        response: { 200: pageOf(sourceStatus) },
      },
    },
    async () => wholePage((await listSources(db)).map(statusOf)),
  );

  server.get(
    '/api/sources',
    { config, schema: { summary: 'List the sources', tags, response: { 200: pageOf(storedSource) } } },
    async () => wholePage((await listSources(db)).map(present)),
  );

  server.post(
    '/api/sources',
    { config, schema: { summary: 'Add a source', tags, body: newSource, response: { 201: storedSource } } },
    async ({ body }, reply) => {
      const source = await insertSource(
        db,
        { ...body, collection: collectionOf(body) },
        oneIntervalFromNow(body),
      );
      return reply.code(201).send(present(source));
    },
  );

  server.post(
    '/api/sources/:id/run',
    {
      config,
      schema: {
        summary: 'Collect now',
        tags,
        params: z.object({ id: z.string() }),
        response: { 200: runResult },
      },
    },
    async ({ params }) => {
      const source = await findSource(db, params.id);
      if (!source) throw new Refusal('not-found', `There is no source "${params.id}".`);
      return runSourceNow(platform, source);
    },
  );

  server.post(
    '/api/sources/preview',
    { config, schema: { summary: 'Read an address, and store nothing', tags, body: address } },
    async ({ body }) => {
      try {
        const { items, warnings } = kindOf(body).parse(await fetchReply(outbound, body.url));
        const shown = items.map(({ fields, previewOnly, problem }) => ({
          ...fields,
          ...previewOnly,
          problem,
        }));
        return { ...wholePage(shown), warnings };
      } catch (error) {
        const isExplained = error instanceof RequestFailure || error instanceof UnreadableReply;
        throw isExplained ? new Refusal('unreadable', error.message) : error;
      }
    },
  );
}

function collectionOf(source: z.infer<typeof newSource>): FeedCollection {
  const fixed = kindOf(source).collection;
  const choices: readonly FeedCollection[] = fixed ? [fixed] : NEWS_COLLECTIONS;
  const collection = source.collection ?? fixed;
  if (collection && choices.includes(collection)) return collection;
  throw new Refusal('invalid', `collection: for the kind ${source.kind}, it must be ${choices.join(' or ')}`);
}

function present(source: Source): z.infer<typeof storedSource> {
  return { ...statusOf(source), kind: source.kind, url: source.url, nextRunAt: source.nextRunAt };
}
