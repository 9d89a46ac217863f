import { createHmac } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import { randomSecret } from '../ids.ts';
import { newIdOf } from './idempotency.ts';

/**
 * A request for a token or a one-time link. Only the secret's hash is stored, yet a repeat of the request must
 * get the same secret. So it is derived from the idempotency key, which is not stored, and the server's secret.
 */
export interface SecretRequest {
  /** The same for each repeat. */
  id: string;
  /** `stamp` is a time that is stored with the hash, so that a key never gives an old secret to a new thing. */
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
