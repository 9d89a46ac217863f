import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyReply } from 'fastify';
import { tilesOf } from '../config/tiles.ts';
import { readTiles } from '../database/admin-settings.ts';
import type { Platform } from '../platform.ts';
import { Refusal } from '../refusal.ts';
import { pagePolicy } from './browser-guards.ts';
import type { Server } from './server-type.ts';

/** The built app's folders, and the files in its root. Any other address is a screen, even with a dot in it. */
const FILE_ADDRESS = /^(assets\/|base-map\/|[^/]+\.(?!html$)\w+$)/;

export async function serveWebApp(server: Server, { config, db }: Platform): Promise<void> {
  const { webRoot } = config;
  await server.register(fastifyStatic, {
    root: webRoot,
    serve: false,
    preCompressed: true,
  });

  async function sendPage(reply: FastifyReply): Promise<FastifyReply> {
    const page = await readFile(join(webRoot, 'index.html'), 'utf8').catch(() => {
      throw new Refusal('not-found', 'The web app has not been built. Run: npm run build');
    });
    // Without the database the page still loads, to say what is wrong.
    const tiles = await readTiles(db, config).catch(() => tilesOf('bundled'));
    const nonce = randomBytes(16).toString('base64');
    return reply
      .header('content-security-policy', pagePolicy(tiles, nonce))
      .type('text/html; charset=utf-8')
      .send(page.replaceAll('__CSP_NONCE__', nonce));
  }

  server.get<{ Params: { '*': string } }>('/*', {
    config: { access: 'anyone' },
    schema: { hide: true },
    handler(request, reply) {
      const path = request.params['*'];
      if (!FILE_ADDRESS.test(path)) return sendPage(reply);
      // Files under assets/ have their content's hash in their name.
      return reply.sendFile(
        path,
        path.startsWith('assets/') ? { maxAge: '1y', immutable: true } : { maxAge: '1d' },
      );
    },
  });

  // Without this route, an unknown API address would get the page, and would skip the sign-in check.
  server.all('/api/*', { config: { tokens: 'CLEAR' }, schema: { hide: true } }, (request) => {
    throw new Refusal('not-found', `There is no route ${request.method} ${request.url.split('?')[0]}.`);
  });
  server.setNotFoundHandler((request, reply) => {
    // The address looked like a file's, but there is no such file. The page shows its 'not found' screen.
    if (request.method === 'GET' && !request.url.startsWith('/assets/')) return sendPage(reply.code(404));
    throw new Refusal('not-found', 'There is nothing at this address.');
  });
}
