import type { FastifyRequest } from 'fastify';
import type { Config } from '#server/platform/config/config.ts';

/** The public address, or else the one that this request came to. */
export function portalUrlOf({ publicUrl }: Config, { protocol, host }: FastifyRequest): string {
  return publicUrl ?? `${protocol}://${host}`;
}
