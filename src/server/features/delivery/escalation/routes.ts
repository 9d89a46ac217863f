import { byId, INTERNAL, newIdOf, retryHeaders, type Server, sendDone } from '#server/platform/http/route.ts';
import type { Platform } from '#server/platform/platform.ts';
import * as schemas from '#shared/api/escalation.ts';
import { pageOf, wholePage } from '#shared/api/replies.ts';
import { addChain, changeChain, deleteChain, describeChains } from './chains.ts';

const tags = INTERNAL;
const config = { access: 'admin' } as const;

export function addEscalationRoutes(server: Server, platform: Platform): void {
  server.get('/api/escalation-chains', {
    config,
    schema: { summary: 'The escalation chains', tags, response: { 200: pageOf(schemas.chain) } },
    handler: async () => wholePage(await describeChains(platform)),
  });

  server.post('/api/escalation-chains', {
    config,
    schema: {
      summary: 'Add an escalation chain',
      tags,
      headers: retryHeaders,
      body: schemas.newChain,
      response: { 201: schemas.chain },
    },
    handler: async (request, reply) =>
      reply.code(201).send(await addChain(platform, request.body, newIdOf(request))),
  });

  server.patch('/api/escalation-chains/:id', {
    config,
    schema: {
      summary: 'Change an escalation chain',
      tags,
      params: byId,
      body: schemas.chainChanges,
      response: { 200: schemas.chain },
    },
    handler: (request) => changeChain(platform, request.params.id, request.body),
  });

  server.delete('/api/escalation-chains/:id', {
    config,
    schema: { summary: 'Delete an escalation chain', tags, params: byId },
    handler: (request, reply) => sendDone(reply, deleteChain(platform, request.params.id)),
  });
}
