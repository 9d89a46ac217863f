import { type Db, defineSetting } from '#server/platform/db.ts';
import { hostOnly } from '#server/platform/edits/describe.ts';
import { type EditedSetting, editedSetting } from '#server/platform/edits/edits.ts';
import { decrypt, encrypt } from '#server/platform/encryption.ts';
import { objectionTo } from '#server/platform/outbound/host-rules.ts';
import type { Platform } from '#server/platform/platform.ts';
import { refuseField } from '#server/platform/refusal.ts';
import type { ModelSettings, NewModelSettings } from '#shared/api/model.ts';
import type { Versioned } from '#shared/api/versions.ts';

export interface Endpoint extends Omit<ModelSettings, 'hasKey' | 'version'> {
  encryptedKey: string | null;
}

const OFF: Endpoint = { enabled: false, url: '', model: '', ceiling: 'GREEN', encryptedKey: null };
const stored = defineSetting('model-endpoint', OFF);

export const readEndpoint = (db: Db): Promise<Endpoint> => stored.read(db);

const originOf = (url: string): string => (URL.canParse(url) ? new URL(url).origin : '');

function check({ config }: Platform, { enabled, url, model }: NewModelSettings): void {
  const address = URL.canParse(url) ? new URL(url) : null;
  if (address?.username || address?.password) {
    refuseField('url', 'Leave the password out of the address, and enter it as the key.');
  }
  if (!enabled) return;
  if (!address?.host) refuseField('url', 'Give a whole address, such as http://127.0.0.1:11434/v1.');
  if (!model) refuseField('model', "Give the model's name.");
  const objection = objectionTo(address, config.hostRules);
  if (objection) refuseField('url', objection);
}

/** A change of host drops the stored key. Otherwise an admin could read it by having it sent to a server of their own. */
export async function endpointFrom(platform: Platform, wanted: NewModelSettings): Promise<Endpoint> {
  check(platform, wanted);
  const { key, version: _version, ...endpoint } = wanted;
  if (key !== undefined) return { ...endpoint, encryptedKey: key ? encrypt(platform.secret(), key) : null };
  const { url, encryptedKey } = await readEndpoint(platform.db);
  return { ...endpoint, encryptedKey: originOf(url) === originOf(wanted.url) ? encryptedKey : null };
}

export async function readModelSettings(platform: Platform): Promise<ModelSettings> {
  return withoutKey(await modelSetting(platform).read(platform.db));
}

export async function saveModelSettings(
  platform: Platform,
  wanted: NewModelSettings,
): Promise<ModelSettings> {
  return withoutKey(await modelSetting(platform, wanted.key).change(platform.db, wanted));
}

type Edited = Omit<Endpoint, 'encryptedKey'> & { key: string };

function withoutKey({ key, ...settings }: Versioned<Edited>): ModelSettings {
  return { ...settings, hasKey: key !== '' };
}

/** `typedKey` counts even if it is the stored key, since it may be meant for a new host. */
function modelSetting(platform: Platform, typedKey?: string): EditedSetting<Edited> {
  return editedSetting<Edited>({
    kind: 'model',
    noun: "Ask's model",
    words: {
      enabled: 'In use',
      url: { label: 'Address', show: hostOnly },
      model: 'Model',
      ceiling: 'TLP ceiling',
      key: { label: 'Key', secret: true },
    },
    rules: { together: ['url', 'key'] },
    async read(db) {
      const { encryptedKey, ...endpoint } = await readEndpoint(db);
      // A key that was saved under another server secret can't be decrypted, but still counts as set.
      return {
        ...endpoint,
        key: encryptedKey ? (decrypt(platform.secret(), encryptedKey) ?? encryptedKey) : '',
      };
    },
    write: async (trx, value) =>
      stored.write(trx, await endpointFrom({ ...platform, db: trx }, { ...value, key: typedKey })),
  });
}
