import { z } from 'zod';
import { audit } from '#server/platform/audit.ts';
import { paging } from '#server/platform/documents/schemas.ts';
import { quoted } from '#server/platform/edits/describe.ts';
import { versionOf } from '#server/platform/edits/edits.ts';
import {
  byId,
  callerOf,
  FOR_READERS,
  INTERNAL,
  newIdOf,
  retryHeaders,
  type Server,
  sendDone,
} from '#server/platform/http/route.ts';
import type { Platform } from '#server/platform/platform.ts';
import * as schemas from '#shared/api/delivery.ts';
import { pageOf, wholePage } from '#shared/api/replies.ts';
import {
  addChannel,
  changeChannel,
  deleteChannel,
  describeChannels,
  EMAIL,
  requireChannel,
} from './channels.ts';
import { listChains } from './escalation/chains.ts';
import { addEscalationRoutes } from './escalation/routes.ts';
import { listDeliveries } from './outbox.ts';
import { NOTIFICATIONS, requireRecipient, savePreferences, sendsMail } from './preferences.ts';
import { sendTest } from './send.ts';

const tags = INTERNAL;
const config = { access: 'admin' } as const;

export function addDeliveryRoutes(server: Server, platform: Platform): void {
  const { db } = platform;

  server.get('/api/channels', {
    config,
    schema: { summary: 'The delivery channels', tags, response: { 200: pageOf(schemas.channel) } },
    handler: async () => wholePage(await describeChannels(platform)),
  });

  server.post('/api/channels', {
    config,
    schema: {
      summary: 'Add a channel',
      tags,
      headers: retryHeaders,
      body: schemas.newChannel,
      response: { 200: schemas.savedChannel, 201: schemas.savedChannel },
    },
    async handler(request, reply) {
      const { isRepeat, ...added } = await addChannel(platform, request.body, newIdOf(request));
      return reply.code(isRepeat ? 200 : 201).send(added);
    },
  });

  server.patch('/api/channels/:id', {
    config,
    schema: {
      summary: 'Change a channel',
      tags,
      params: byId,
      body: schemas.channelChanges,
      response: { 200: schemas.savedChannel },
    },
    handler: (request) => changeChannel(platform, request.params.id, request.body),
  });

  server.delete('/api/channels/:id', {
    config,
    schema: { summary: 'Delete a channel and its log', tags, params: byId },
    handler: (request, reply) => sendDone(reply, deleteChannel(platform, request.params.id)),
  });

  server.post('/api/channels/:id/test', {
    config,
    schema: { summary: 'Send a test message', tags, params: byId, response: { 200: schemas.outcome } },
    async handler(request) {
      const { id, name } = await requireChannel(db, request.params.id);
      await audit(db, { area: 'admin', action: 'Tested a channel', target: quoted(name) });
      return sendTest(platform, id, callerOf(request).id);
    },
  });

  const querystring = paging.extend({ channelId: z.string().optional() });
  server.get('/api/deliveries', {
    config,
    schema: { summary: 'The delivery log', tags, querystring, response: { 200: pageOf(schemas.delivery) } },
    handler: (request) => listDeliveries(db, request.query),
  });

  addEscalationRoutes(server, platform);
  addNotificationRoutes(server, platform);
}

function addNotificationRoutes(server: Server, platform: Platform): void {
  const { db } = platform;
  const response = { 200: schemas.notifications };

  async function notificationsOf(userId: string): Promise<schemas.Notifications> {
    const version = await versionOf(db, NOTIFICATIONS, userId);
    const { preferences, chosen, role } = await requireRecipient(db, userId);
    const { ceiling } = await requireChannel(db, EMAIL);
    const email = { available: await sendsMail(db, platform), ceiling };
    const chains = (await listChains(db))
      .filter(
        ({ steps }) => role !== 'reader' && steps.some(({ kind, id }) => kind === 'person' && id === userId),
      )
      .map(({ name }) => name);
    return { preferences, chosen, email, chains, version };
  }

  server.get('/api/notifications', {
    config: FOR_READERS,
    schema: { summary: 'What you get by email', tags, response },
    handler: (request) => notificationsOf(callerOf(request).id),
  });

  server.put('/api/notifications', {
    config: FOR_READERS,
    schema: { summary: 'Choose what you get by email', tags, body: schemas.preferenceChanges, response },
    async handler(request) {
      await savePreferences(db, callerOf(request).id, request.body);
      return notificationsOf(callerOf(request).id);
    },
  });

  server.post('/api/notifications/test', {
    config: FOR_READERS,
    schema: { summary: 'Send yourself a test email', tags, response: { 200: schemas.outcome } },
    async handler(request) {
      await audit(db, { area: 'account', action: 'Asked for a test email' });
      return sendTest(platform, EMAIL, callerOf(request).id);
    },
  });

  server.get('/api/notifications/deliveries', {
    config: FOR_READERS,
    schema: {
      summary: 'Your emails',
      tags,
      querystring: paging,
      response: { 200: pageOf(schemas.delivery) },
    },
    handler: (request) => listDeliveries(db, { ...request.query, userId: callerOf(request).id }),
  });
}
