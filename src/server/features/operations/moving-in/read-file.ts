import { Refusal } from '#server/platform/refusal.ts';
import { decodeText } from '#server/sources/reading/character-sets.ts';
import { excessInJson } from '#shared/json-limits.ts';

/** `advice` says where a readable file comes from. */
export function readJson(file: Uint8Array, advice: string): unknown {
  const text = decodeText(file).text.trim();
  if (text === '') throw new Refusal('unreadable', 'The file is empty.');
  const excess = excessInJson(Buffer.from(text));
  if (excess) throw new Refusal('unreadable', `The file ${excess}. ${advice}`);
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the text, which may be an article or a password hash.
    const position = /at position (\d+)/.exec(String(error))?.[1];
    const place = position ? ` (line ${text.slice(0, Number(position)).split('\n').length})` : '';
    throw new Refusal('unreadable', `The file is not valid JSON${place}, or is cut short. ${advice}`);
  }
}
