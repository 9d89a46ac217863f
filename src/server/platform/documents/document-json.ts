import { toJson } from '../database/json-column.ts';
import { Refusal } from '../refusal.ts';
import type { Document } from './collection.ts';

export const MAX_DOCUMENT_BYTES: number = 2 ** 20;

/** The limit is checked on what is stored, so a document can't grow past it in small steps. */
export function documentJson(document: Document): string {
  const json = toJson(document);
  if (Buffer.byteLength(json) <= MAX_DOCUMENT_BYTES) return json;
  throw new Refusal('too-large', `Document ${document.id} is too large: the limit is 1 MiB.`);
}
