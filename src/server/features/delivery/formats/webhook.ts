import { SECOND } from '#server/platform/time.ts';
import type { Topic } from '#shared/api/delivery.ts';
import type { Fields } from '#shared/fields.ts';
import { type Entry, type Message, markingOf, shorten } from '../message.ts';
import type { StoredDelivery } from '../outbox.ts';

const ENTRIES_SHOWN = 100;

export function webhookPayload(message: Message, { id, topic, createdAt }: StoredDelivery): Fields {
  const [part] = message.parts;
  const shown = part ? shorten(part, ENTRIES_SHOWN).shown : [];
  const count = part?.count ?? 0;
  const { items = [], total = 0 } = part?.alerts ?? {};
  const alerts = items.slice(0, ENTRIES_SHOWN);
  const list = {
    count: total,
    omitted: total - alerts.length,
    alerts,
    ...(part?.incidents && { incidents: part.incidents.slice(0, ENTRIES_SHOWN) }),
  };
  // A receiver that doesn't look at `type` must not take these for new alerts.
  const noAlerts = { count: 0, omitted: 0, alerts: [] };
  const byTopic: Partial<Record<Topic, Fields>> = {
    corrections: { ...noAlerts, withdrawn: list },
    escalations: { ...noAlerts, escalated: list },
    indicators: {
      ...noAlerts,
      shared: { count, omitted: count - shown.length, reports: shown.map(sharedReport) },
    },
  };
  return {
    id,
    type: topic,
    timestamp: createdAt,
    tlp: markingOf(message) ?? null,
    url: part?.link.url,
    ...(byTopic[topic] ?? list),
  };
}

function sharedReport({ title, url, tlp, sharing }: Entry): Fields {
  return { id: sharing?.reportId, title, url, tlp, added: sharing?.count, validUntil: sharing?.validUntil };
}

/** The headers of Standard Webhooks, which receivers can verify with its libraries. */
export async function signatureHeaders(
  secret: string,
  id: string,
  body: string,
): Promise<Record<string, string>> {
  const { Webhook } = await import('standardwebhooks');
  const now = new Date();
  return {
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now.getTime() / SECOND)),
    'webhook-signature': new Webhook(secret).sign(id, now, body),
  };
}
