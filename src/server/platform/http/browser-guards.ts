import helmet from '@fastify/helmet';
import type { FastifyRequest } from 'fastify';
import type { Tiles } from '#shared/api/portal.ts';
import type { Config } from '../config/config.ts';
import { Refusal } from '../refusal.ts';
import type { Server } from './server-type.ts';

export async function sendSecurityHeaders(server: Server, config: Config): Promise<void> {
  await server.register(helmet, {
    contentSecurityPolicy: false,
    strictTransportSecurity: config.publicUrl?.startsWith('https:') ?? false,
    xFrameOptions: { action: 'deny' },
  });

  // These are for API replies. The page and its assets set their own policy and caching.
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

const READS = ['GET', 'HEAD', 'OPTIONS'];
const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];

/** Browsers send `Origin` with every write. A script sends none and is let through: no other site can use its cookie. */
export function refuseCrossSiteWrites(server: Server, publicUrl: string | undefined): void {
  server.addHook('onRequest', async (request) => {
    if (READS.includes(request.method) || isFromHere(request, publicUrl)) return;
    throw new Refusal(
      'forbidden',
      'Writes from another site are refused. Behind a proxy, set WATCHFLOOR_URL to the public address.',
    );
  });
}

function isFromHere({ headers }: FastifyRequest, publicUrl: string | undefined): boolean {
  if (headers.origin === undefined) return headers['sec-fetch-site'] !== 'cross-site';
  const origin = hostOf(headers.origin);
  return origin !== null && [`http://${headers.host}`, publicUrl].some((own) => hostOf(own) === origin);
}

function hostOf(address = ''): string | null {
  if (!URL.canParse(address)) return null;
  const { hostname, port } = new URL(address);
  return `${LOOPBACK_NAMES.includes(hostname) ? 'localhost' : hostname}:${port}`;
}
