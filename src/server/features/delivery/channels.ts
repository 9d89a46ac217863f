import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Selectable } from 'kysely';
import { atOneMoment, type Db, exclusively, fromJson, type Tables, toJson } from '#server/platform/db.ts';
import {
  changesToApply,
  type Editable,
  recordEdit,
  versionOf,
  withVersions,
} from '#server/platform/edits/edits.ts';
import { decrypt, encrypt } from '#server/platform/encryption.ts';
import { objectionTo } from '#server/platform/outbound/host-rules.ts';
import type { Platform } from '#server/platform/platform.ts';
import { Refusal, refuseField } from '#server/platform/refusal.ts';
import { type AlertFilter, EVERY_ALERT, FILTER_LABELS, filterOf } from '#shared/alert-filter.ts';
import type { Channel, ChannelChanges, NewChannel, SavedChannel } from '#shared/api/delivery.ts';
import type { Versioned } from '#shared/api/versions.ts';

export const EMAIL = 'email';
export const NO_MAIL_SERVER = 'Email is not set up: SMTP_URL is not set on the server.';
export const UNREADABLE =
  'This channel must be set up again: its address was saved under another server secret.';

export type StoredChannel = Selectable<Tables['channels']>;

interface Credentials {
  url: string;
  signingSecret?: string;
}

/** Sorted by kind, which puts email first. */
export function listChannels(db: Db): Promise<StoredChannel[]> {
  return db.selectFrom('channels').selectAll().orderBy('kind').orderBy('name').execute();
}

function findChannel(db: Db, id: string): Promise<StoredChannel | undefined> {
  return db.selectFrom('channels').selectAll().where('id', '=', id).executeTakeFirst();
}

export async function requireChannel(db: Db, id: string): Promise<StoredChannel> {
  const channel = await findChannel(db, id);
  if (!channel) throw new Refusal('not-found', 'There is no such channel. Someone may have deleted it.');
  return channel;
}

export function credentialsOf(platform: Platform, { credentials }: StoredChannel): Credentials | null {
  const json = credentials && decrypt(platform.secret(), credentials);
  return json ? fromJson<Credentials>(json) : null;
}

export function filterOfChannel({ alertFilter }: StoredChannel): AlertFilter {
  return filterOf(fromJson(alertFilter ?? '{}'));
}

function storedFilter(kind: StoredChannel['kind'], chosen: Partial<AlertFilter>): string | null {
  const filter = filterOf(chosen);
  if (isDeepStrictEqual(filter, EVERY_ALERT)) return null;
  if (kind === 'email')
    throw new Refusal('invalid', 'Each person chooses which alerts they get by email, under Notifications.');
  return toJson(filter);
}

const CHANNELS_LOCK = 'channels';

function editableOf(platform: Platform): Editable<StoredChannel> {
  return {
    kind: 'channels',
    area: 'admin',
    noun: 'a channel',
    words: {
      name: 'Name',
      kind: 'Kind',
      ceiling: 'TLP ceiling',
      enabled: 'Sending',
      indicators: 'Told of shared indicators',
      ...FILTER_LABELS,
      host: 'Host',
      url: { label: 'Address', secret: true },
      signingSecret: { label: 'Signing secret', secret: true },
    },
    nameOf: ({ name }) => name,
    valuesOf(channel) {
      const { name, kind, ceiling, enabled, indicators, host } = describe(platform, {
        ...channel,
        version: 0,
      });
      const filter = filterOfChannel(channel);
      return {
        name,
        kind,
        ceiling,
        enabled,
        indicators,
        ...filter,
        host,
        ...credentialsOf(platform, channel),
      };
    },
  };
}

function describe(platform: Platform, channel: Versioned<StoredChannel>): Channel {
  const { id, kind, name, ceiling, version } = channel;
  const url = kind === 'email' ? platform.config.smtp?.url : credentialsOf(platform, channel)?.url;
  const problem = kind === 'email' ? NO_MAIL_SERVER : UNREADABLE;
  const state = url ? { host: new URL(url).host, problem: null } : { host: null, problem };
  return {
    id,
    kind,
    name,
    ceiling,
    enabled: channel.enabled === 1,
    indicators: channel.indicators === 1,
    ...filterOfChannel(channel),
    version,
    ...state,
  };
}

export async function describeChannels(platform: Platform): Promise<Channel[]> {
  const channels = await atOneMoment(platform.db, async (now) =>
    withVersions(now, editableOf(platform), await listChannels(now)),
  );
  return channels.map((channel) => describe(platform, channel));
}

/** If the id is taken, the request is a retry. The first reply may have been lost, so this one repeats the secret. */
export function addChannel(
  platform: Platform,
  request: NewChannel,
  id: string,
): Promise<SavedChannel & { isRepeat?: true }> {
  const { kind, name, url, ceiling = 'GREEN', enabled = true, indicators = false } = request;
  const editable = editableOf(platform);
  checkAddress(platform, url);
  return exclusively(platform.db, CHANNELS_LOCK, async (trx) => {
    const earlier = await findChannel(trx, id);
    if (earlier) {
      const version = await versionOf(trx, editable, id);
      const signingSecret = version === 1 ? credentialsOf(platform, earlier)?.signingSecret : undefined;
      return { ...describe(platform, { ...earlier, version }), signingSecret, isRepeat: true };
    }
    const signingSecret = kind === 'webhook' ? createSigningSecret() : undefined;
    const credentials = encrypt(platform.secret(), toJson({ url, signingSecret }));
    const channel = {
      id,
      kind,
      name,
      ceiling,
      enabled: Number(enabled),
      indicators: Number(indicators),
      alertFilter: storedFilter(kind, request),
      credentials,
    };
    await trx.insertInto('channels').values(channel).execute();
    await recordEdit(trx, editable, undefined, channel);
    return { ...describe(platform, { ...channel, version: 1 }), signingSecret };
  });
}

export function changeChannel(
  platform: Platform,
  id: string,
  { newSigningSecret, ...sent }: ChannelChanges,
): Promise<SavedChannel> {
  const editable = editableOf(platform);
  return exclusively(platform.db, CHANNELS_LOCK, async (trx) => {
    const before = await requireChannel(trx, id);
    const changes = await changesToApply(trx, editable, before, sent);
    const { credentials, signingSecret } = changeCredentials(platform, before, {
      ...changes,
      newSigningSecret,
    });
    const row = {
      name: changes.name ?? before.name,
      ceiling: changes.ceiling ?? before.ceiling,
      enabled: Number(changes.enabled ?? before.enabled),
      indicators: Number(changes.indicators ?? before.indicators),
      alertFilter: storedFilter(before.kind, { ...filterOfChannel(before), ...changes }),
      credentials,
    };
    await trx.updateTable('channels').set(row).where('id', '=', id).execute();
    const after = { ...before, ...row };
    await recordEdit(trx, editable, before, after);
    return {
      ...describe(platform, { ...after, version: await versionOf(trx, editable, id) }),
      signingSecret,
    };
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

/** In the form that Standard Webhooks prescribes. */
function createSigningSecret(): string {
  return `whsec_${randomBytes(32).toString('base64')}`;
}

export function deleteChannel(platform: Platform, id: string): Promise<void> {
  return exclusively(platform.db, CHANNELS_LOCK, async (trx) => {
    const channel = await requireChannel(trx, id);
    if (channel.kind === 'email')
      throw new Refusal('invalid', 'Email cannot be deleted, but it can be paused.');
    await trx.deleteFrom('channels').where('id', '=', id).execute();
    await recordEdit(trx, editableOf(platform), channel, undefined);
  });
}

function checkAddress({ config }: Platform, url: string): void {
  if (config.demo) throw new Refusal('forbidden', 'The demo sends nothing, so it takes no channels.');
  const objection = objectionTo(new URL(url), config.hostRules);
  if (objection) refuseField('url', objection);
}
