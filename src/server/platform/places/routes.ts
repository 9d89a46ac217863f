import { z } from 'zod';
import { place } from '#shared/api/places.ts';
import { pageOf } from '#shared/api/replies.ts';
import { INTERNAL, type Server } from '../http/route.ts';
import { suggestPlaces } from './find-places.ts';
import { loadGazetteer } from './gazetteer.ts';

const querystring = z.object({
  q: z.string().max(300).describe('How the name begins. A state or country may follow a comma'),
  limit: z.coerce.number().int().min(0).max(100).default(10),
});

export function addPlaceRoutes(server: Server): void {
  server.get('/api/places', {
    schema: { summary: 'Find cities by name', tags: INTERNAL, querystring, response: { 200: pageOf(place) } },
    async handler({ query }) {
      const places = suggestPlaces(await loadGazetteer(), query.q);
      return { items: places.slice(0, query.limit), total: places.length };
    },
  });
}
