import type { z } from 'zod';
import { type Document, MAX_DOCUMENT_BYTES } from '#server/platform/documents/collection.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { parseDate } from '#server/sources/reading/dates.ts';
import { type Fields, isFields } from '#shared/fields.ts';
import { cut } from '#shared/text.ts';
import type { Reading } from './article-fields.ts';
import type { Row } from './read-export.ts';

/** Room for the defaults and dates that storing adds. */
const ADDED_BYTES = 512;

export interface ReadDocument {
  document: Document;
  /** What could not be read, though the document can be stored. */
  problems: string[];
}

/** Refuses whatever storing would refuse, so that a dry run is right and one document never fails its batch. */
export function readDocument(row: Row, rules: FieldRules): ReadDocument {
  if ('problem' in row) throw new Refusal('unreadable', row.problem);
  const { id, fields, createTime } = row;
  if (['string', 'number'].includes(typeof fields.id) && String(fields.id) === id) delete fields.id;
  if ('createdAt' in rules.shape && createTime) fields.createdAt ??= createTime;

  const { fields: fitted, problems } = fitFields(fields, rules);
  const document = { ...fitted, id };
  if (Buffer.byteLength(JSON.stringify(document)) + ADDED_BYTES > MAX_DOCUMENT_BYTES) {
    throw new Refusal('too-large', 'it is too large: the limit is 1 MiB');
  }
  return { document, problems };
}

export interface FieldRules {
  shape: Record<string, z.ZodType>;
  /** Screens depend on these, so a value that doesn't fit leaves its document out. */
  essential: readonly string[];
  /** The server keeps its own values under these names. */
  reserved: readonly string[];
  /** Reads the fields that need more than a change of type. */
  read?(fields: Fields): Reading;
}

/**
 * Firestore checks no types, so each field that we know takes the first reading of its value that fits. If none does,
 * and the field is not essential, its value is kept under `original`, and reported.
 */
function fitFields(
  given: Fields,
  { shape, essential, reserved, read }: FieldRules,
): Pick<Reading, 'fields' | 'problems'> {
  const { fields, original, problems }: Reading = read?.(given) ?? {
    fields: given,
    original: {},
    problems: [],
  };
  const fitted: Fields = {};
  for (const [name, value] of Object.entries(fields)) {
    const schema = Object.hasOwn(shape, name) ? shape[name] : undefined;
    if (reserved.includes(name) || name === 'original') original[name] = value;
    else if (!schema || schema.safeParse(value).success) fitted[name] = value;
    else if (value !== null && value !== '') {
      const reading = readingsOf(name, value).find((candidate) => schema.safeParse(candidate).success);
      if (reading !== undefined) {
        fitted[name] = reading;
        continue;
      }
      if (essential.includes(name)) {
        throw new Refusal('unreadable', `${name}: ${schema.safeParse(value).error?.issues[0]?.message}`);
      }
      original[name] = value;
      problems.push(`${name}: ${cut(JSON.stringify(value), 100)} could not be read`);
    }
  }
  return { fields: Object.keys(original).length > 0 ? { ...fitted, original } : fitted, problems };
}

function readingsOf(name: string, value: unknown): unknown[] {
  if (name === 'createdAt') return [parseDate(textOf(value))];
  if (name === 'eventDate') return [parseDate(textOf(value))?.slice(0, 10)];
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

function asText(value: unknown): unknown {
  return typeof value === 'object' ? value : String(value);
}

function textOf(value: unknown): string {
  return typeof value === 'object' ? '' : String(value);
}
