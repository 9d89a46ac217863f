import { z } from 'zod';
import { audit } from '#server/platform/audit.ts';
import { paging } from '#server/platform/documents/schemas.ts';
import { quoted } from '#server/platform/edits/describe.ts';
import { versionOf } from '#server/platform/edits/edits.ts';
import { callerOf } from '#server/platform/http/caller.ts';
import { newIdOf, retryHeaders } from '#server/platform/http/idempotency.ts';
import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import type { Platform } from '#server/platform/platform.ts';
import {
  channel,
  channelChanges,
  delivery,
  type Notifications,
  newChannel,
  notifications,
  outcome,
  preferenceChanges,
  savedChannel,
} from '#shared/api/delivery.ts';
import { pageOf, wholePage } from '#shared/api/replies.ts';
import {
  addChannel,
  changeChannel,
  deleteChannel,
  describeChannels,
  EMAIL,
  requireChannel,
} from './channels.ts';
import { listDeliveries } from './outbox.ts';
import { NOTIFICATIONS, requireRecipient, savePreferences } from './preferences.ts';
import { sendTest } from './send.ts';

const tags = INTERNAL;
const config = { access: 'admin' } as const;
const params = z.object({ id: z.string() });

export function addDeliveryRoutes(server: Server, platform: Platform): void {
  addChannelRoutes(server, platform);
  addNotificationRoutes(server, platform);
}

function addChannelRoutes(server: Server, platform: Platform): void {
  const { db } = platform;

  server.get(
    '/api/channels',
    { config, schema: { summary: 'The delivery channels', tags, response: { 200: pageOf(channel) } } },
    async () => wholePage(await describeChannels(platform)),
  );

  server.post(
    '/api/channels',
    {
      config,
      schema: {
        summary: 'Add a channel',
        tags,
        headers: retryHeaders,
        body: newChannel,
        response: { 200: savedChannel, 201: savedChannel },
      },
    },
    async (request, reply) => {
      const { isRepeat, ...added } = await addChannel(platform, request.body, newIdOf(request));
      return reply.code(isRepeat ? 200 : 201).send(added);
    },
  );

  server.patch(
    '/api/channels/:id',
    {
      config,
      schema: {
        summary: 'Change a channel',
        tags,
        params,
        body: channelChanges,
        response: { 200: savedChannel },
      },
    },
    (request) => changeChannel(platform, request.params.id, request.body),
  );

  server.delete(
    '/api/channels/:id',
    { config, schema: { summary: 'Delete a channel and its log', tags, params } },
    async (request, reply) => {
      await deleteChannel(platform, request.params.id);
      return reply.code(204).send();
    },
  );

  server.post(
    '/api/channels/:id/test',
    { config, schema: { summary: 'Send a test message', tags, params, response: { 200: outcome } } },
    async (request) => {
      const { id, name } = await requireChannel(db, request.params.id);
      await audit(db, { area: 'admin', action: 'Tested a channel', target: quoted(name) });
      return sendTest(platform, id, callerOf(request).id);
    },
  );

  const querystring = paging.extend({ channelId: z.string().optional() });
  server.get(
    '/api/deliveries',
    {
      config,
      schema: { summary: 'The delivery log', tags, querystring, response: { 200: pageOf(delivery) } },
    },
    (request) => listDeliveries(db, request.query),
  );
}

function addNotificationRoutes(server: Server, platform: Platform): void {
  const { db, mail } = platform;
  const response = { 200: notifications };

  async function notificationsOf(userId: string): Promise<Notifications> {
    const version = await versionOf(db, NOTIFICATIONS, userId);
    const { preferences, chosen } = await requireRecipient(db, userId);
    const { enabled, ceiling } = await requireChannel(db, EMAIL);
    const email = { available: mail !== null && enabled === 1, ceiling };
    return { preferences, chosen, email, version };
  }

  server.get(
    '/api/notifications',
    { schema: { summary: 'What you get by email', tags, response } },
    (request) => notificationsOf(callerOf(request).id),
  );

  server.put(
    '/api/notifications',
    { schema: { summary: 'Choose what you get by email', tags, body: preferenceChanges, response } },
    async (request) => {
      await savePreferences(db, callerOf(request).id, request.body);
      return notificationsOf(callerOf(request).id);
    },
  );

  server.post(
    '/api/notifications/test',
    { schema: { summary: 'Send yourself a test email', tags, response: { 200: outcome } } },
    async (request) => {
      await audit(db, { area: 'account', action: 'Asked for a test email' });
      return sendTest(platform, EMAIL, callerOf(request).id);
    },
  );

  server.get(
    '/api/notifications/deliveries',
    { schema: { summary: 'Your emails', tags, querystring: paging, response: { 200: pageOf(delivery) } } },
    (request) => listDeliveries(db, { ...request.query, userId: callerOf(request).id }),
  );
}
