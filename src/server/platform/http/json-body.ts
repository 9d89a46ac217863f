import type { FastifyRequest } from 'fastify';
import { Refusal } from '../refusal.ts';
import type { Server } from './server-type.ts';

const MAX_DEPTH = 32;

export function acceptJson(server: Server): void {
  server.removeAllContentTypeParsers();
  server.addContentTypeParser(
    'application/json',
    { parseAs: 'buffer' },
    async (_request: FastifyRequest, body: Buffer) => parseJsonBody(body),
  );
}

function parseJsonBody(body: Buffer): unknown {
  // Many clients send the content type on every request, also one without a body.
  if (body.length === 0) return undefined;
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(body));
  } catch (error) {
    const reason = error instanceof SyntaxError ? error.message : 'it is not encoded as UTF-8';
    throw new Refusal('invalid', `The body is not valid JSON: ${reason}.`);
  }
  checkStructure(value, 0);
  return value;
}

function checkStructure(value: unknown, depth: number): void {
  if (typeof value !== 'object' || value === null) return;
  if (depth > MAX_DEPTH) throw new Refusal('invalid', `The body is nested deeper than ${MAX_DEPTH} levels.`);
  if (Object.hasOwn(value, '__proto__')) throw new Refusal('invalid', 'A field may not be named __proto__.');
  for (const part of Object.values(value)) checkStructure(part, depth + 1);
}
