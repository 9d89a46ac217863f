import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import type { Platform } from '#server/platform/platform.ts';
import { chosenPassword, linkDetails, linkToken } from '#shared/api/accounts.ts';
import { setUpRequest } from '#shared/api/session.ts';
import { completeSetUp } from './first-admin.ts';
import { OPEN } from './guard.ts';
import { choosePassword, requirePasswordLink } from './password-links.ts';

/** What a visitor may do with a one-time link: an invitation, a password reset or the set-up. */
export function addLinkRoutes(server: Server, platform: Platform): void {
  const { db } = platform;

  server.post(
    '/api/auth/link',
    {
      config: OPEN,
      schema: {
        summary: 'What a one-time link is for',
        tags: INTERNAL,
        body: linkToken,
        response: { 200: linkDetails },
      },
    },
    async (request) => linkDetails.parse(await requirePasswordLink(db, request.body.token)),
  );

  server.post(
    '/api/auth/link/password',
    {
      config: OPEN,
      schema: { summary: 'Choose a password by one-time link', tags: INTERNAL, body: chosenPassword },
    },
    async (request, reply) => {
      await choosePassword(platform, request.body);
      return reply.code(204).send();
    },
  );

  server.post(
    '/api/set-up',
    { config: OPEN, schema: { summary: 'Create the first admin', tags: INTERNAL, body: setUpRequest } },
    async (request, reply) => {
      await completeSetUp(platform, request.body);
      return reply.code(201).send({});
    },
  );
}
