import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { derivedId, randomId } from '../ids.ts';
import { callerOf } from './caller.ts';

/** The headers of a route that adds something. */
export const retryHeaders = z.looseObject({
  'idempotency-key': z
    .string()
    .max(200)
    .optional()
    .describe('A repeat with the same key adds nothing more, and answers 200'),
});

/** The id for what a request adds. A repeat gets the same one, and so finds it taken, in any process. */
export function newIdOf(request: FastifyRequest): string {
  return retryKeyOf(request) ?? randomId();
}

/** The same for each repeat of a request. Undefined for one that came without a key. */
export function retryKeyOf(request: FastifyRequest): string | undefined {
  const key = request.headers['idempotency-key'];
  return key ? idOfKey(callerOf(request).id, String(key)) : undefined;
}

export function idOfKey(userId: string, key: string): string {
  return derivedId(`${userId}:${key}`);
}
