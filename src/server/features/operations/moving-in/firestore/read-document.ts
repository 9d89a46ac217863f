import type { Document } from '#server/platform/documents/collection.ts';
import { MAX_DOCUMENT_BYTES } from '#server/platform/documents/collection.ts';
import { documentId } from '#server/platform/documents/schemas.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { isFields } from '#shared/fields.ts';
import type { Entry } from './containers.ts';
import { type FieldRules, fitFields } from './fit-fields.ts';
import { decodeFields } from './values.ts';

/** Room for the defaults and dates that storing adds. */
const ADDED_BYTES = 512;

export interface ReadDocument {
  document: Document;
  /** What could not be read, though the document can be stored. */
  problems: string[];
}

/** Refuses whatever storing would refuse, so that a dry run is right and one document never fails its batch. */
export function readDocument({ id, content, rest }: Entry, rules: FieldRules): ReadDocument {
  if (!isFields(content)) throw new Refusal('unreadable', 'it is not an object of fields');
  const idProblem = documentId.safeParse(id).error?.issues[0]?.message;
  if (idProblem) throw new Refusal('unreadable', `its id ${idProblem}`);

  const fields = decodeFields(content, rest !== undefined);
  if (['string', 'number'].includes(typeof fields.id) && String(fields.id) === id) delete fields.id;
  if ('createdAt' in rules.shape && rest?.createTime) fields.createdAt ??= rest.createTime;

  const { fields: fitted, problems } = fitFields(fields, rules);
  const document = { ...fitted, id };
  if (Buffer.byteLength(JSON.stringify(document)) + ADDED_BYTES > MAX_DOCUMENT_BYTES) {
    throw new Refusal('too-large', 'it is too large: the limit is 1 MiB');
  }
  return { document, problems };
}
