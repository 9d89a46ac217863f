import type { Fields } from '#shared/fields.ts';
import type { Actor } from '../reference-set.ts';
import type { Reply } from '../source-kind.ts';
import { asFields, asList, asText, readJson } from './json.ts';
import { replyText } from './reply-text.ts';

const ADDRESS = /:\/\/|\.onion\b/i;

/** A file of the MISP galaxy. Its type is '' when the reply is some other JSON. */
export function readCluster(reply: Reply): { type: string; values: Fields[] } {
  const { type, values } = asFields(readJson(replyText(reply)));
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
