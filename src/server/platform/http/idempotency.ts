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
  const key = request.headers['idempotency-key'];
  return key ? idOfKey(callerOf(request).id, String(key)) : randomId();
}

export function idOfKey(userId: string, key: string): string {
  return derivedId(`${userId}:${key}`);
}
