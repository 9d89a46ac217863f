import type { Fields } from '#shared/fields.ts';
import { asFields, asList, asText, replyJson } from './reading/json.ts';
import { type Actor, DAY_IN_MINUTES } from './reference-set.ts';
import { type ReferenceSourceKind, type Reply, wrongFormat } from './source-kind.ts';

export const galaxy: ReferenceSourceKind = {
  label: 'MISP galaxy actors',
  collection: 'reference',
  credit: { text: 'MISP galaxy (CC0)', url: 'https://www.misp-galaxy.org/' },
  intervalMinutes: DAY_IN_MINUTES,
  quietDays: 180,
  parse(reply) {
    const { type, values } = readCluster(reply);
    const rowsFrom = (source: string): ReturnType<typeof actorRow>[] =>
      values.map((value) => actorRow(value, asText(value.value), source));

    if (type === 'threat-actor') return { name: 'threat-actors', rows: rowsFrom('MISP galaxy') };
    if (type === 'ransomware') {
      return { name: 'ransomware-groups', rows: rowsFrom('MISP galaxy (ransomware)') };
    }
    throw wrongFormat("the MISP galaxy's file of threat actors or of ransomware");
  },
};

const ADDRESS = /:\/\/|\.onion\b/i;

/** A file of the MISP galaxy. Its type is '' when the reply is some other JSON. */
export function readCluster(reply: Reply): { type: string; values: Fields[] } {
  const { type, values } = asFields(replyJson(reply));
  return { type: asText(type), values: asList(values).map(asFields) };
}

/** Takes names and nothing else, so no leak site's address is kept, even one that is given as a name. */
export function actorRow(
  value: Fields,
  name: string,
  source: string,
): { key: string; entry: Actor } | { problem: string } {
  if (name === '' || ADDRESS.test(name)) return { problem: 'The entry has no name.' };
  const synonyms = asList(asFields(value.meta).synonyms).map(asText);
  const otherNames = [...new Set(synonyms)].filter(
    (other) => other && other !== name && !ADDRESS.test(other),
  );
  // With the name in the key, entries that lack an id or share one stay apart.
  return { key: `${asText(value.uuid)} ${name}`, entry: { name, otherNames, source } };
}
