import { parseCookie, stringifySetCookie } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Config } from '#server/platform/config/config.ts';

export function cookieStyle({ publicUrl }: Config): { prefix: string; secure: boolean } {
  const secure = publicUrl?.startsWith('https:') ?? false;
  return { secure, prefix: secure ? '__Host-watchfloor' : 'watchfloor' };
}

export function sessionCookie(config: Config): string {
  return `${cookieStyle(config).prefix}.session_token`;
}

/** It says whose second factor is awaited, and opens nothing else. */
function challengeCookie(config: Config): string {
  return `${cookieStyle(config).prefix}.challenge`;
}

export function setChallenge(config: Config, reply: FastifyReply, token: string): void {
  const options = { httpOnly: true, sameSite: 'lax', path: '/', secure: cookieStyle(config).secure } as const;
  reply.header('set-cookie', stringifySetCookie(challengeCookie(config), token, options));
}

export function challengeOf(config: Config, request: FastifyRequest): string {
  return parseCookie(request.headers.cookie ?? '')[challengeCookie(config)] ?? '';
}
