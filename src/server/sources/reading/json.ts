import { type Fields, isFields } from '#shared/fields.ts';
import { excessInJson } from '#shared/json-limits.ts';
import { type Reply, UnreadableReply } from '../source-kind.ts';
import { replyText } from './character-sets.ts';
import { fromEpoch, parseDate } from './dates.ts';
import { plainText } from './plain-text.ts';

export function isJson(text: string): boolean {
  return /^[[{]/.test(text);
}

export function readJson(text: string): unknown {
  if (!isJson(text)) throw new UnreadableReply('The reply is not JSON.');
  const excess = excessInJson(Buffer.from(text));
  if (excess) throw new UnreadableReply(`The reply ${excess}.`);
  try {
    return JSON.parse(text);
  } catch {
    throw new UnreadableReply("The reply's JSON is cut off or broken.");
  }
}

export function replyJson(reply: Reply): unknown {
  return readJson(replyText(reply));
}

// These take any value, so that a field of the wrong type costs only that field.

export function asFields(value: unknown): Fields {
  return isFields(value) ? value : {};
}

export function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function asText(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? plainText(String(value)) : '';
}

export function asNumber(value: unknown): number | null {
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  return typeof number === 'number' && Number.isFinite(number) ? number : null;
}

/** A number counts seconds since 1970, or milliseconds when as seconds it would be past the year 5000. */
export function asDate(value: unknown): string | null {
  if (typeof value !== 'number') return parseDate(asText(value));
  return fromEpoch(Math.abs(value) < 1e11 ? value * 1000 : value);
}
