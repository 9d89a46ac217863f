import swagger from '@fastify/swagger';
import { jsonSchemaTransform } from 'fastify-type-provider-zod';
import { VERSION } from '../installation.ts';
import type { Server } from './server-type.ts';

/** Marks a route that only the portal's own screens call. It may change in any release. */
export const INTERNAL: readonly string[] = ['internal'];

/** Must come before the routes that it describes. */
export async function describeApi(server: Server): Promise<void> {
  await server.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Watchfloor', version: VERSION },
      tags: [{ name: 'internal', description: "Used by the portal's own screens, and free to change." }],
    },
    transform: jsonSchemaTransform,
  });
  server.get('/api/openapi.json', { schema: { summary: 'This description' } }, () => server.swagger());
}
