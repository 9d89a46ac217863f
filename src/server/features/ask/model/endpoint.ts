import type { Db } from '#server/platform/database/engine.ts';
import { defineSetting } from '#server/platform/database/settings.ts';
import { encrypt } from '#server/platform/encryption.ts';
import { objectionTo } from '#server/platform/outbound/host-rules.ts';
import type { Platform } from '#server/platform/platform.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { ModelSettings, NewModelSettings } from '#shared/api/model.ts';

export interface Endpoint extends Omit<ModelSettings, 'hasKey'> {
  encryptedKey: string | null;
}

const OFF: Endpoint = { enabled: false, url: '', model: '', ceiling: 'GREEN', encryptedKey: null };
const stored = defineSetting('model-endpoint', OFF);

export const readEndpoint = (db: Db): Promise<Endpoint> => stored.read(db);

export function settingsOf({ encryptedKey, ...endpoint }: Endpoint): ModelSettings {
  return { ...endpoint, hasKey: encryptedKey !== null };
}

const originOf = (url: string): string => (URL.canParse(url) ? new URL(url).origin : '');

function check({ config }: Platform, { enabled, url, model }: NewModelSettings): void {
  const address = URL.canParse(url) ? new URL(url) : null;
  if (address?.username || address?.password) {
    throw new Refusal('invalid', 'Leave the password out of the address, and enter it as the key.');
  }
  if (!enabled) return;
  if (!address?.host)
    throw new Refusal('invalid', 'Give a whole address, such as http://127.0.0.1:11434/v1.');
  if (!model) throw new Refusal('invalid', "Give the model's name.");
  const objection = objectionTo(address, config.hostRules);
  if (objection) throw new Refusal('invalid', objection);
}

/** The stored key stays only with its host, or changing the address would be a way to read it. */
export async function endpointFrom(platform: Platform, wanted: NewModelSettings): Promise<Endpoint> {
  check(platform, wanted);
  const { key, ...endpoint } = wanted;
  if (key !== undefined) return { ...endpoint, encryptedKey: key ? encrypt(platform.secret(), key) : null };
  const { url, encryptedKey } = await readEndpoint(platform.db);
  return { ...endpoint, encryptedKey: originOf(url) === originOf(wanted.url) ? encryptedKey : null };
}

export async function saveEndpoint(platform: Platform, wanted: NewModelSettings): Promise<ModelSettings> {
  const endpoint = await endpointFrom(platform, wanted);
  await stored.write(platform.db, endpoint);
  return settingsOf(endpoint);
}
