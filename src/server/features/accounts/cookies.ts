import cookiePlugin from '@fastify/cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Config } from '#server/platform/config/config.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import type { Platform } from '#server/platform/platform.ts';
import { findSignIn, type SignIn } from './sessions.ts';

/** `challenge` says whose second factor is awaited, and `sso` holds a single sign-on that is under way. */
export function cookieName(config: Config, name: 'session_token' | 'challenge' | 'sso'): string {
  return `${isSecure(config) ? '__Host-' : ''}watchfloor.${name}`;
}

function isSecure({ publicUrl }: Config): boolean {
  return publicUrl?.startsWith('https:') ?? false;
}

export async function acceptCookies(server: Server, { config, secret }: Platform): Promise<void> {
  // The plugin sets every cookie with these. Lax, since an identity provider sends the browser back from another site.
  const parseOptions = { httpOnly: true, sameSite: 'lax', path: '/', secure: isSecure(config) } as const;
  await server.register(cookiePlugin, { secret: secret(), parseOptions });
}

/** It has no expiry, so the browser drops it on closing. It is signed, so a copy of the database opens no session. */
export function setSessionCookie(config: Config, reply: FastifyReply, token: string): void {
  reply.setCookie(cookieName(config, 'session_token'), token, { signed: true });
}

export async function signInWithCookie(
  { config, db }: Platform,
  request: FastifyRequest,
): Promise<SignIn | null> {
  const cookie = request.cookies[cookieName(config, 'session_token')] ?? '';
  // Release 0.1.0 ended the same signature with base64's padding.
  const { value: token } = request.unsignCookie(cookie.replace(/=$/, ''));
  return token ? findSignIn(db, token) : null;
}
