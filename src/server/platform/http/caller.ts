import type { FastifyRequest } from 'fastify';
import type { Profile } from '#shared/api/session.ts';
import type { Reader } from '../reader.ts';
import { Refusal } from '../refusal.ts';

export interface Caller extends Profile, Omit<Reader, keyof Profile> {
  /** Present when the request came with an API token. */
  token?: { name: string; mayWrite: boolean };
}

declare module 'fastify' {
  interface FastifyRequest {
    /** Set by the guard, on routes that are not open to anyone. */
    caller: Caller | null;
  }
}

export function callerOf(request: FastifyRequest): Caller {
  if (!request.caller) throw new Refusal('unauthenticated', 'Sign in first, or send a valid API token.');
  return request.caller;
}
