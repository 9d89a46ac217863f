import type { Selectable } from 'kysely';
import type { Db } from '#server/platform/database/engine.ts';
import { fromJson } from '#server/platform/database/rows.ts';
import type { Tables } from '#server/platform/database/tables/tables.ts';
import { decrypt } from '#server/platform/encryption.ts';
import type { Platform } from '#server/platform/platform.ts';
import { Refusal } from '#server/platform/refusal.ts';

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

export function findChannel(db: Db, id: string): Promise<StoredChannel | undefined> {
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
