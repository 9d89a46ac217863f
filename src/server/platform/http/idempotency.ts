import { createHmac } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { derivedId, randomId, randomSecret } from '../ids.ts';
import { callerOf } from './caller.ts';

/** The headers of a route that adds something. */
export const retryHeaders = z.looseObject({
  'idempotency-key': z
    .string()
    .max(200)
    .optional()
    .describe('A repeat with the same key adds nothing more, and answers 200'),
});

/** The id for what a request adds. A repeat gets the same id in any process, so it finds that id already taken. */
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

/**
 * A request for a token or a one-time link. Only the secret's hash is stored, yet a repeat of the request must
 * get the same secret. So it is derived from the idempotency key, which is not stored, and the server's secret.
 */
export interface SecretRequest {
  /** The same for each repeat. */
  id: string;
  /** `stamp` is a time that is stored with the hash, so that a reused key never gives a new token an old secret. */
  secretFor(stamp: string): string;
}

export function secretRequestOf(request: FastifyRequest, serverSecret: string): SecretRequest {
  const id = newIdOf(request);
  const key = request.headers['idempotency-key'] || randomSecret();
  return {
    id,
    secretFor: (stamp) =>
      createHmac('sha256', serverSecret)
        .update(JSON.stringify(['issued secret', request.routeOptions.url, id, key, stamp]))
        .digest('base64url'),
  };
}
