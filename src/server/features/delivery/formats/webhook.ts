import { createHmac, randomBytes } from 'node:crypto';
import { SECOND } from '#server/platform/time.ts';
import type { Fields } from '#shared/fields.ts';
import { type Message, markingOf, shorten } from '../message.ts';
import type { StoredDelivery } from '../outbox.ts';

const ENTRIES_SHOWN = 100;
const SECRET_PREFIX = 'whsec_';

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

export function createSigningSecret(): string {
  return `${SECRET_PREFIX}${randomBytes(32).toString('base64')}`;
}

/** As Standard Webhooks specifies, so that its libraries verify them. */
export function signatureHeaders(secret: string, id: string, body: string): Record<string, string> {
  const seconds = String(Math.floor(Date.now() / SECOND));
  const key = Buffer.from(secret.slice(SECRET_PREFIX.length), 'base64');
  const signature = createHmac('sha256', key).update(`${id}.${seconds}.${body}`).digest('base64');
  return { 'webhook-id': id, 'webhook-timestamp': seconds, 'webhook-signature': `v1,${signature}` };
}
