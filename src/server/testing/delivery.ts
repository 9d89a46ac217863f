import type { IncomingHttpHeaders } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect } from 'vitest';
import type { Delivery, HookKind, Preferences, SavedChannel } from '#shared/api/delivery.ts';
import type { Tlp } from '#shared/tlp.ts';
import {
  queueAnnouncements,
  queueBriefs,
  queueEscalations,
  queueIssues,
} from '../features/delivery/index.ts';
import { SECOND, timestamp } from '../platform/time.ts';
import type { Answer, Client } from './client.ts';
import { advanceClock } from './clock.ts';
import { type Mailbox, startMailbox } from './mailbox.ts';
import { startPortal, type TestPortal } from './portal.ts';
import { startUpstream } from './upstream.ts';

export const PATIENCE = { timeout: 20 * SECOND };

interface Hook extends SavedChannel {
  url: string;
  posts: { headers: IncomingHttpHeaders; body: string }[];
  /** What the receiver answers from now on. */
  status: number;
  reply?: string;
}

export interface DeliveringPortal extends TestPortal {
  mailbox: Mailbox;
  addHook(kind: HookKind, ceiling?: Tlp): Promise<Hook>;
  /** Stores ransomware victims. Those whose name holds 'Acme' match a watched supplier. */
  raise(...victims: string[]): Promise<void>;
  /** Lets that much time pass, and waits until all that is then due has been tried. */
  deliver(milliseconds?: number): Promise<void>;
  deliveries(): Promise<Delivery[]>;
}

/** Saves someone's notifications. Their daily mails are due in some hours, so that none goes out by chance. */
export function choose(client: Client, choices: Partial<Preferences>): Promise<Answer> {
  return client.send('PUT', '/api/notifications', {
    alerts: 'immediate',
    sectors: [],
    brief: false,
    hour: (new Date().getUTCHours() + 3) % 24,
    timeZone: 'UTC',
    ...choices,
  });
}

/** A portal with a mail server, a receiver for its channels, and a watched supplier. */
export async function withDelivery(): Promise<DeliveringPortal> {
  const [mailbox, upstream] = [await startMailbox(), await startUpstream()];
  const portal = await startPortal({ SMTP_URL: mailbox.url, WATCHFLOOR_URL: 'http://portal.example' });
  const { admin, db } = portal;
  await admin.post('/api/collections/suppliers', { name: 'Acme' });

  /** Those that are due, and those that are being sent, whose lease of five minutes has just begun. */
  async function unfinished(): Promise<string[]> {
    const rows = await db.selectFrom('deliveries').selectAll().where('status', '=', 'waiting').execute();
    const isBusy = ({ dueAt, attemptedAt }: (typeof rows)[number]): boolean =>
      String(dueAt) <= timestamp() ||
      Math.abs(Date.parse(String(dueAt)) - Date.parse(String(attemptedAt)) - 300 * SECOND) < SECOND;
    return rows.filter(isBusy).map(({ id }) => id);
  }

  let hooks = 0;
  return {
    ...portal,
    mailbox,
    async addHook(kind, ceiling) {
      const url = upstream.serve(`/hooks/private-token-${hooks++}`, async (request, response) => {
        hook.posts.push({ headers: request.headers, body: await text(request) });
        response.writeHead(hook.status).end(hook.reply);
      });
      const { body } = await admin.post('/api/channels', { kind, name: kind, url, ceiling });
      const hook: Hook = { ...body, url, posts: [], status: 200 };
      return hook;
    },
    async raise(...victims) {
      const items = victims.map((victim) => ({ id: encodeURIComponent(victim), victim, date: timestamp() }));
      const { status } = await admin.post('/api/collections/ransomlook_news/batch', { items });
      expect(status).toBe(200);
    },
    async deliver(milliseconds = 6 * SECOND) {
      if (milliseconds > 3600 * SECOND) await portal.wait(milliseconds);
      else advanceClock(milliseconds);
      await queueAnnouncements(portal);
      await queueBriefs(portal);
      await queueIssues(portal);
      await queueEscalations(portal);
      await expect.poll(unfinished, PATIENCE).toEqual([]);
    },
    deliveries: async () => (await admin.get('/api/deliveries')).body.items,
  };
}
