import { callerOf } from '#server/platform/http/caller.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import type { Platform } from '#server/platform/platform.ts';
import { askReply, askRequest } from '#shared/api/ask.ts';
import { retrieve } from './retrieve.ts';
import { plainAnswer } from './wording.ts';

export function addAskRoutes(server: Server, platform: Platform): void {
  server.post(
    '/api/ask',
    {
      schema: {
        summary: "Answer a question from the portal's own data, with citations",
        body: askRequest,
        response: { 200: askReply },
      },
    },
    async (request) =>
      plainAnswer(await retrieve(platform, { ceiling: callerOf(request).ceiling }, request.body.question)),
  );
}
