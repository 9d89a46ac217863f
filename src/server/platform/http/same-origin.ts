import type { FastifyRequest } from 'fastify';
import { Refusal } from '../refusal.ts';
import type { Server } from './server-type.ts';

const READS = ['GET', 'HEAD', 'OPTIONS'];
const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];

/** Browsers name the origin of every write. A script names none, and has no cookie that it didn't ask for. */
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
