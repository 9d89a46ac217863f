import { z } from 'zod';
import { pageOf } from '#shared/api/replies.ts';
import { callerOf } from '../http/caller.ts';
import type { Server } from '../http/server-type.ts';
import { Refusal } from '../refusal.ts';
import type { Collection } from './collection.ts';
import { noSuchDocument } from './collection.ts';
import { anyDocument, listQuery } from './schemas.ts';
import { addWriteRoutes, refuseWrites } from './write-routes.ts';

const params = z.object({ id: z.string() });

/** The same routes for every collection, registered for each so that its own fields validate and are described. */
export function addCollectionRoutes(server: Server, collections: readonly Collection[]): void {
  for (const collection of collections) {
    addReadRoutes(server, collection);
    if (collection.writes) addWriteRoutes(server, collection, collection.writes);
    else refuseWrites(server, collection);
  }

  const names = collections.map((collection) => collection.name);
  for (const url of ['/api/collections/:name', '/api/collections/:name/*']) {
    server.all(url, { schema: { hide: true, params: z.object({ name: z.string() }) } }, (request) => {
      const { name } = request.params;
      if (names.includes(name)) {
        throw new Refusal('not-found', `${name} has no such ${request.method} route.`);
      }
      throw new Refusal('not-found', `There is no collection "${name}". There are: ${names.join(', ')}.`);
    });
  }
}

function addReadRoutes(server: Server, collection: Collection): void {
  const { name } = collection;
  const tags = [name];

  server.get(
    `/api/collections/${name}`,
    {
      schema: {
        summary: 'List documents, newest first',
        tags,
        querystring: listQuery(collection.filters),
        response: { 200: pageOf(anyDocument) },
      },
    },
    (request) => collection.list(request.query, callerOf(request)),
  );

  server.get(
    `/api/collections/${name}/:id`,
    { schema: { summary: 'Read a document', tags, params, response: { 200: anyDocument } } },
    async (request) => {
      const { id } = request.params;
      return (await collection.find(id, callerOf(request))) ?? noSuchDocument(name, id);
    },
  );
}
