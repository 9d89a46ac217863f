import { z } from 'zod';
import type { Db } from '#server/platform/database/engine.ts';
import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { filterOption, mapEvent, optionField } from '#shared/api/feeds.ts';
import { pageOf, wholePage } from '#shared/api/replies.ts';
import { FEED_COLLECTIONS } from '#shared/feeds/collections.ts';
import { listMapEvents, listOptions } from './list.ts';

export function addFeedRoutes(server: Server, db: Db): void {
  server.get(
    '/api/feeds/:name/options',
    {
      schema: {
        summary: "The choices of a feed's filter",
        tags: INTERNAL,
        params: z.object({ name: z.enum(FEED_COLLECTIONS) }),
        querystring: z.object({ field: optionField }),
        response: { 200: pageOf(filterOption) },
      },
    },
    async ({ params, query }) => wholePage(await listOptions(db, params.name, query.field)),
  );

  server.get(
    '/api/map/events',
    {
      schema: {
        summary: 'Every event that has a position',
        tags: INTERNAL,
        response: { 200: pageOf(mapEvent) },
      },
    },
    async () => wholePage(await listMapEvents(db)),
  );
}
