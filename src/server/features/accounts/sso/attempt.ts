import { parseCookie, stringifySetCookie } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { randomNonce, randomPKCECodeVerifier, randomState } from 'openid-client';
import { z } from 'zod';
import { decrypt, encrypt } from '#server/platform/encryption.ts';
import type { Platform } from '#server/platform/platform.ts';
import { MINUTE, SECOND, timestamp } from '#server/platform/time.ts';
import { cookieStyle } from '../cookies.ts';

const LIFETIME_MS = 10 * MINUTE;

const attempt = z.object({
  state: z.string(),
  nonce: z.string(),
  verifier: z.string(),
  redirectUri: z.string(),
  expiresAt: z.string(),
});
/** What ties the provider's answer to the browser that asked for it. */
export type Attempt = z.infer<typeof attempt>;

export function newAttempt(redirectUri: string): Attempt {
  return {
    state: randomState(),
    nonce: randomNonce(),
    verifier: randomPKCECodeVerifier(),
    redirectUri,
    expiresAt: timestamp(LIFETIME_MS),
  };
}

export interface AttemptCookie {
  set(reply: FastifyReply, attempt: Attempt): void;
  clear(reply: FastifyReply): void;
  /** Null when there is none, or it has expired or been altered. */
  read(request: FastifyRequest): Attempt | null;
}

/** The browser carries the attempt, encrypted, so any replica can finish it. */
export function attemptCookie({ config, secret }: Platform): AttemptCookie {
  const { prefix, secure } = cookieStyle(config);
  const name = `${prefix}.sso`;
  // Lax, since the provider sends the browser back from another site.
  const options = { httpOnly: true, sameSite: 'lax', path: '/', secure } as const;
  // A key of its own, so that nothing else that the server encrypts can pass for an attempt.
  const key = `${secret()} single sign-on`;

  function write(reply: FastifyReply, value: string, lifetimeMs: number): void {
    reply.header('set-cookie', stringifySetCookie(name, value, { ...options, maxAge: lifetimeMs / SECOND }));
  }

  return {
    set: (reply, started) => write(reply, encrypt(key, JSON.stringify(started)), LIFETIME_MS),
    clear: (reply) => write(reply, '', 0),
    read({ headers }) {
      const text = decrypt(key, parseCookie(headers.cookie ?? '')[name] ?? '');
      const found = text ? attempt.parse(JSON.parse(text)) : null;
      return found && found.expiresAt > timestamp() ? found : null;
    },
  };
}
