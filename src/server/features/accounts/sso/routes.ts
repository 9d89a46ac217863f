import type { FastifyReply } from 'fastify';
import { audit } from '#server/platform/audit.ts';
import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { OPEN } from '../guard.ts';
import { portalUrlOf } from '../issue-link.ts';
import { type Auth, startSession } from '../sign-in.ts';
import { isLimited, recordFailure } from '../sign-in-limit.ts';
import { attemptCookie, newAttempt } from './attempt.ts';
import { admit } from './identities.ts';
import { createProvider, type Identity } from './provider.ts';

const CALLBACK = '/api/auth/sso/callback';

export function addSingleSignOnRoutes(server: Server, auth: Auth): void {
  const { config, db, log, outbound } = auth.platform;
  if (!config.singleSignOn) return;
  const provider = createProvider(config.singleSignOn, outbound);
  const cookie = attemptCookie(auth.platform);

  /** The visitor learns only that it failed. The cause is for admins. */
  async function fail(reply: FastifyReply, error: unknown, who?: string): Promise<FastifyReply> {
    const reason = innermostReason(error);
    log.warn({ reason }, 'Single sign-on failed');
    // The limit blocks nobody here, as there is nothing to guess. It keeps visitors from flooding the record.
    const failure = { email: `single sign-on ${who ?? reply.request.ip}`, address: reply.request.ip };
    if (!(await isLimited(db, failure))) {
      await recordFailure(db, failure);
      await audit(db, { area: 'sign-in', action: 'Single sign-on failed', who, target: reason });
    }
    return reply.redirect('/login?sso=failed');
  }

  server.get(
    '/api/auth/sso/start',
    { config: OPEN, schema: { summary: 'Go to the identity provider', tags: INTERNAL } },
    async (request, reply) => {
      // Providers sign a known browser in silently, so only a click on our own page may begin it.
      const site = request.headers['sec-fetch-site'];
      if (site === 'cross-site' || site === 'same-site') return reply.redirect('/login');

      const attempt = newAttempt(`${portalUrlOf(config, request)}${CALLBACK}`);
      try {
        const address = await provider.signInAddress(attempt);
        cookie.set(reply, attempt);
        return reply.redirect(address);
      } catch (error) {
        return fail(reply, error);
      }
    },
  );

  server.get(
    CALLBACK,
    { config: OPEN, schema: { summary: 'Come back from the provider', tags: INTERNAL } },
    async (request, reply) => {
      const attempt = cookie.read(request);
      cookie.clear(reply);
      let identity: Identity | undefined;
      try {
        if (!attempt) throw new Refusal('forbidden', 'It was not begun in this browser, or took too long.');
        identity = await provider.identify(attempt, request.url);
        const userId = await admit(db, identity);
        const { secondFactorNeeded } = await startSession(auth, reply, { userId, by: 'single sign-on' });
        return reply.redirect(secondFactorNeeded ? '/login?step=second-factor' : '/');
      } catch (error) {
        return fail(reply, error, identity && nameOf(identity));
      }
    },
  );
}

/** An address in doubt may be someone else's, who must not be blamed in the record. */
function nameOf({ address, subject }: Identity): string {
  return address.doubt === null ? address.email : `subject ${subject}`;
}

/** The library wraps the telling message in a general one. Its errors' other properties may hold tokens. */
function innermostReason(error: unknown): string {
  if (!(error instanceof Error)) return 'Unknown';
  if (error.cause instanceof Error) return innermostReason(error.cause);
  const code = 'error' in error && /^\w{1,40}$/.test(String(error.error)) ? ` (${error.error})` : '';
  return `${error.message}${code}`;
}
