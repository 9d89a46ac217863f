import type { FastifyRequest } from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import { z } from 'zod';
import type { Server } from './server-type.ts';

/** `?dryRun=1` answers what an import would do, and stores nothing. */
export const dryRun = z.stringbool().default(false);

/** The routes that `add` registers take a file as the raw body, whatever its content type. */
export function addFileRoutes(server: Server, add: (files: Server) => void): void {
  server.register(async (scope) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser(
      '*',
      { parseAs: 'buffer' },
      async (_request: FastifyRequest, body: Buffer) => body,
    );
    add(scope.withTypeProvider<ZodTypeProvider>());
  });
}

export function fileOf(request: FastifyRequest): Buffer {
  return Buffer.isBuffer(request.body) ? request.body : Buffer.alloc(0);
}
