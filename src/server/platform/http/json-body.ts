import type { FastifyRequest } from 'fastify';
import { excessInJson, type JsonLimits } from '#shared/json-limits.ts';
import { Refusal } from '../refusal.ts';
import type { Server } from './server-type.ts';

const LIMITS: JsonLimits = { levels: 32, listsAndObjects: 2_000_000 };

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
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(body);
    const excess = excessInJson(text, LIMITS);
    if (excess) throw new Refusal('invalid', `The body ${excess}.`);
    const value: unknown = JSON.parse(text);
    refuseProto(value);
    return value;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const reason = error instanceof SyntaxError ? error.message : 'it is not encoded as UTF-8';
    throw new Refusal('invalid', `The body is not valid JSON: ${reason}.`);
  }
}

function refuseProto(value: unknown): void {
  if (typeof value !== 'object' || value === null) return;
  if (Object.hasOwn(value, '__proto__')) throw new Refusal('invalid', 'A field may not be named __proto__.');
  for (const part of Array.isArray(value) ? value : Object.values(value)) refuseProto(part);
}
