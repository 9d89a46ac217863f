import { z } from 'zod';
import { byId, callerOf, type Server } from '#server/platform/http/route.ts';
import type { Portal } from '#server/platform/portal.ts';
import type { Reader } from '#server/platform/reader.ts';
import { Refusal, refuseField } from '#server/platform/refusal.ts';
import * as schemas from '#shared/api/exclusions.ts';
import { pageOf, wholePage } from '#shared/api/replies.ts';
import { excludedName } from '#shared/exclusions.ts';
import { changeWatchlist } from '../../watchlist/index.ts';
import { requireAlerts } from '../handle.ts';
import { offerFor } from './choices.ts';
import { addExclusion, exclusionsOfWatches, removeExclusion } from './store.ts';

export function addExclusionRoutes(server: Server, { db, onWatchesSaved }: Portal): void {
  async function offerOf(id: string, caller: Reader): ReturnType<typeof offerFor> {
    const [alert] = await requireAlerts(db, [id], caller);
    if (!alert) throw new Refusal('not-found', 'This alert no longer exists.');
    return offerFor(db, alert);
  }

  server.get('/api/alerts/:id/exclusions', {
    schema: {
      summary:
        'What can be excluded so that this alert’s match is never made again. The likeliest comes first',
      params: byId,
      response: { 200: pageOf(schemas.exclusionChoice) },
    },
    handler: async (request) => wholePage((await offerOf(request.params.id, callerOf(request))).choices),
  });

  server.post('/api/alerts/:id/exclusions', {
    schema: {
      summary: 'Never match this again: exclude the first choice that fits the body, and withdraw its alerts',
      params: byId,
      body: schemas.excluded.partial().nullish(),
      response: { 200: schemas.addedExclusion },
    },
    async handler(request) {
      const caller = callerOf(request);
      const { owner, choices } = await offerOf(request.params.id, caller);
      const wanted = request.body;
      const choice = choices.find(
        ({ kind, text }) => kind === (wanted?.kind ?? kind) && text === (wanted?.text ?? text),
      );
      if (!choice) refuseField('text', `must be ${choices.map(excludedName).join(', or ')}`);
      const added = await changeWatchlist(db, (trx) => addExclusion(trx, owner, choice, caller.email));
      await onWatchesSaved();
      return { ...choice, ...added };
    },
  });

  server.get('/api/exclusions', {
    schema: {
      summary: 'What some watches never match, newest first',
      querystring: z.object({
        watchCollection: schemas.excludingCollection,
        watchId: z.union([z.string(), z.array(z.string()).max(1000)]).describe('May be repeated'),
      }),
      response: { 200: pageOf(schemas.exclusion) },
    },
    async handler(request) {
      const { watchCollection, watchId } = request.query;
      const byWatch = await exclusionsOfWatches(db, callerOf(request), watchCollection, [watchId].flat());
      return wholePage([...byWatch.values()].flat());
    },
  });

  server.delete('/api/exclusions/:id', {
    schema: { summary: 'Match this again, and restore its alerts', params: byId },
    async handler(request, reply) {
      await changeWatchlist(db, (trx) => removeExclusion(trx, request.params.id));
      await onWatchesSaved();
      return reply.code(204).send();
    },
  });
}
