import type { Selectable } from 'kysely';
import type { Db } from '#server/platform/database/engine.ts';
import { exclusively } from '#server/platform/database/engine-of.ts';
import { fromJson, toJson } from '#server/platform/database/json-column.ts';
import type { Tables } from '#server/platform/database/tables/tables.ts';
import { decrypt, encrypt } from '#server/platform/encryption.ts';
import { randomId } from '#server/platform/ids.ts';
import { objectionTo } from '#server/platform/outbound/host-rules.ts';
import type { Platform } from '#server/platform/platform.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { Channel, ChannelChanges, NewChannel, SavedChannel } from '#shared/api/delivery.ts';
import { createSigningSecret } from './formats/webhook.ts';

export const EMAIL = 'email';
export const NO_MAIL_SERVER = 'Email is not set up: SMTP_URL is not set on the server.';
export const UNREADABLE =
  'This channel must be set up again: its address was saved under another server secret.';

export type StoredChannel = Selectable<Tables['channels']>;

interface Credentials {
  url: string;
  signingSecret?: string;
}

/** Email first. */
export function listChannels(db: Db): Promise<StoredChannel[]> {
  return db.selectFrom('channels').selectAll().orderBy('kind').orderBy('name').execute();
}

export async function requireChannel(db: Db, id: string): Promise<StoredChannel> {
  const channel = await db.selectFrom('channels').selectAll().where('id', '=', id).executeTakeFirst();
  if (!channel) throw new Refusal('not-found', 'There is no such channel.');
  return channel;
}

export function credentialsOf(platform: Platform, { credentials }: StoredChannel): Credentials | null {
  const json = credentials && decrypt(platform.secret(), credentials);
  return json ? fromJson<Credentials>(json) : null;
}

export function describeChannel(platform: Platform, channel: StoredChannel): Channel {
  const { id, kind, name, ceiling } = channel;
  const url = kind === 'email' ? platform.config.smtp?.url : credentialsOf(platform, channel)?.url;
  const problem = kind === 'email' ? NO_MAIL_SERVER : UNREADABLE;
  const state = url ? { host: new URL(url).host, problem: null } : { host: null, problem };
  return { id, kind, name, ceiling, enabled: channel.enabled === 1, ...state };
}

export async function addChannel(platform: Platform, request: NewChannel): Promise<SavedChannel> {
  const { kind, name, url, ceiling = 'GREEN', enabled = true } = request;
  checkAddress(platform, url);
  const signingSecret = kind === 'webhook' ? createSigningSecret() : undefined;
  const credentials = encrypt(platform.secret(), toJson({ url, signingSecret }));
  const channel = { id: randomId(), kind, name, ceiling, enabled: Number(enabled), credentials };
  await platform.db.insertInto('channels').values(channel).execute();
  return { ...describeChannel(platform, channel), signingSecret };
}

export function changeChannel(
  platform: Platform,
  id: string,
  changes: ChannelChanges,
): Promise<SavedChannel> {
  return exclusively(platform.db, 'channels', async (trx) => {
    const stored = await requireChannel(trx, id);
    const { credentials, signingSecret } = changeCredentials(platform, stored, changes);
    const row = {
      name: changes.name ?? stored.name,
      ceiling: changes.ceiling ?? stored.ceiling,
      enabled: Number(changes.enabled ?? stored.enabled),
      credentials,
    };
    await trx.updateTable('channels').set(row).where('id', '=', id).execute();
    return { ...describeChannel(platform, { ...stored, ...row }), signingSecret };
  });
}

/** Gives a signing secret only when it has made a new one. */
function changeCredentials(
  platform: Platform,
  channel: StoredChannel,
  changes: ChannelChanges,
): { credentials: string | null; signingSecret?: string } {
  if (!changes.url && !changes.newSigningSecret) return { credentials: channel.credentials };
  if (channel.kind === 'email') throw new Refusal('invalid', "Email's server is set by SMTP_URL.");
  if (changes.url) checkAddress(platform, changes.url);

  const old = credentialsOf(platform, channel);
  const url = changes.url ?? old?.url;
  if (!url) throw new Refusal('invalid', UNREADABLE);
  const needsSecret = channel.kind === 'webhook' && (changes.newSigningSecret || !old);
  const signingSecret = needsSecret ? createSigningSecret() : undefined;
  const json = toJson({ url, signingSecret: signingSecret ?? old?.signingSecret });
  return { credentials: encrypt(platform.secret(), json), signingSecret };
}

export async function deleteChannel(db: Db, id: string): Promise<void> {
  const { kind } = await requireChannel(db, id);
  if (kind === 'email') throw new Refusal('invalid', 'Email cannot be deleted, but it can be paused.');
  await db.deleteFrom('channels').where('id', '=', id).execute();
}

function checkAddress({ config }: Platform, url: string): void {
  if (config.demo) throw new Refusal('forbidden', 'The demo sends nothing, so it takes no channels.');
  const objection = objectionTo(new URL(url), config.hostRules);
  if (objection) throw new Refusal('invalid', objection);
}
