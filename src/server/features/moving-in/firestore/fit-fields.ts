import type { z } from 'zod';
import { Refusal } from '#server/platform/refusal.ts';
import { parseDate } from '#server/sources/reading/dates.ts';
import { type Fields, isFields } from '#shared/fields.ts';

export interface FieldRules {
  shape: Record<string, z.ZodType>;
  /** Screens depend on these, so a value that doesn't fit leaves its document out. */
  specified: readonly string[];
  /** The server keeps its own values under these names. */
  reserved: readonly string[];
}

/**
 * Firestore checks no types, so each field that we know takes the first reading of its value that fits. An old field
 * that merely shares its name with one of our additions is kept under `original`.
 */
export function fitFields(fields: Fields, { shape, specified, reserved }: FieldRules): Fields {
  const fitted: Fields = {};
  const original: Fields = {};
  for (const [name, value] of Object.entries(fields)) {
    const schema = Object.hasOwn(shape, name) ? shape[name] : undefined;
    if (reserved.includes(name) || name === 'original') original[name] = value;
    else if (!schema || schema.safeParse(value).success) fitted[name] = value;
    else if (value !== null && value !== '') {
      const reading = readingsOf(name, value).find((candidate) => schema.safeParse(candidate).success);
      if (reading !== undefined) fitted[name] = reading;
      else if (!specified.includes(name)) original[name] = value;
      else throw new Refusal('unreadable', `${name}: ${schema.safeParse(value).error?.issues[0]?.message}`);
    }
  }
  return Object.keys(original).length > 0 ? { ...fitted, original } : fitted;
}

function readingsOf(name: string, value: unknown): unknown[] {
  if (name === 'createdAt') return [parseDate(textOf(value))];
  if (name === 'tlp') return [asMarking(textOf(value))];
  if (Array.isArray(value)) {
    const parts = value.filter((part) => part !== null).map(asText);
    return parts.every((part) => typeof part === 'string') ? [parts, parts.join(', ')] : [];
  }
  if (isFields(value)) {
    const sections = Object.entries(value).filter(([, part]) => part !== null);
    return [Object.fromEntries(sections.map(([section, part]) => [section, asText(part)]))];
  }
  const text = String(value);
  return /^\s*[+-]?(\d+\.?\d*|\.\d+)\s*$/.test(text) ? [text, Number(text), [text]] : [text, [text]];
}

/** TLP 1.0 called CLEAR white. */
function asMarking(text: string): string {
  return text
    .toUpperCase()
    .replace(/^TLP[: ]*/, '')
    .replace('WHITE', 'CLEAR');
}

function asText(value: unknown): unknown {
  return typeof value === 'object' ? value : String(value);
}

function textOf(value: unknown): string {
  return typeof value === 'object' ? '' : String(value);
}
