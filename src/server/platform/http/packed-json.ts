import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import type { FastifyReply, FastifyRequest } from 'fastify';

/** A large reply that is serialised and compressed once, and sent many times. */
export interface PackedJson {
  gzipped: Buffer;
}

export async function packJson(value: unknown): Promise<PackedJson> {
  return { gzipped: await promisify(gzip)(JSON.stringify(value), { level: 1 }) };
}

export async function sendPacked(
  request: FastifyRequest,
  reply: FastifyReply,
  { gzipped }: PackedJson,
): Promise<void> {
  reply.type('application/json; charset=utf-8');
  const takesGzip = /\bgzip\b/.test(request.headers['accept-encoding'] ?? '');
  await (takesGzip
    ? reply.header('content-encoding', 'gzip').send(gzipped)
    : reply.send(await promisify(gunzip)(gzipped)));
}
