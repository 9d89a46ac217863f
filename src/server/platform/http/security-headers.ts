import helmet from '@fastify/helmet';
import type { Tiles } from '#shared/api/portal.ts';
import type { Config } from '../config/config.ts';
import type { Server } from './server-type.ts';

export async function sendSecurityHeaders(server: Server, config: Config): Promise<void> {
  await server.register(helmet, {
    contentSecurityPolicy: false,
    strictTransportSecurity: config.publicUrl?.startsWith('https:') ?? false,
    xFrameOptions: { action: 'deny' },
  });

  // Data may load nothing and is never cached. The page and its assets say otherwise for themselves.
  server.addHook('onRequest', async (_request, reply) => {
    reply.header('content-security-policy', "default-src 'none'; frame-ancestors 'none'");
    reply.header('cache-control', 'no-store');
  });
}

/** The nonce is for the style elements that Mantine writes. No inline script ever runs. */
export function pagePolicy(tiles: Tiles, nonce: string): string {
  const tileOrigins = [tiles.imagery, tiles.names].flatMap((layer) => (layer ? [originOf(layer.url)] : []));
  return [
    "default-src 'self'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    ["img-src 'self' data:", ...new Set(tileOrigins)].join(' '),
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');
}

/** A template's host may start with Leaflet's `{s}`, which stands for several subdomains. */
function originOf(template: string): string {
  return template
    .split('/', 3)
    .join('/')
    .replace(/\/\/[^.]*\{s\}[^.]*/, '//*');
}
