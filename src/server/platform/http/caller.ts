import type { FastifyRequest } from 'fastify';
import type { Profile } from '#shared/api/session.ts';
import { Refusal } from '../refusal.ts';

declare module 'fastify' {
  interface FastifyRequest {
    /** Set by the guard, on routes that are not open to anyone. */
    caller: Profile | null;
  }
}

export function callerOf(request: FastifyRequest): Profile {
  if (!request.caller) throw new Refusal('unauthenticated', 'Sign in first.');
  return request.caller;
}
