import { SECOND } from '#server/platform/time.ts';
import type { Fields } from '#shared/fields.ts';
import { type Message, markingOf, shorten } from '../message.ts';
import type { StoredDelivery } from '../outbox.ts';

const ENTRIES_SHOWN = 100;

export function webhookPayload(message: Message, { id, topic, createdAt }: StoredDelivery): Fields {
  const [part] = message.parts;
  const shown = part ? shorten(part, ENTRIES_SHOWN).shown : [];
  const count = part?.count ?? 0;
  const list = {
    count,
    omitted: count - shown.length,
    alerts: shown.map(({ alert, url }) => ({ ...alert, url })),
  };
  return {
    id,
    type: topic,
    timestamp: createdAt,
    tlp: markingOf(message) ?? null,
    url: part?.link.url,
    // A receiver that doesn't look at `type` must not take withdrawn alerts for new ones.
    ...(topic === 'corrections' ? { count: 0, omitted: 0, alerts: [], withdrawn: list } : list),
  };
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
