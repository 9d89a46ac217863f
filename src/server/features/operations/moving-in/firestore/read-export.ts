import { documentId } from '#server/platform/documents/schemas.ts';
import { derivedId } from '#server/platform/ids.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { askSideProcess } from '#server/platform/side-process.ts';
import { type Fields, isFields } from '#shared/fields.ts';
import { FIRESTORE_COLLECTIONS, isFirestoreCollection } from '#shared/firestore-collections.ts';
import { readJson } from '../read-file.ts';
import { decodeFields, pathOf } from './values.ts';

/** Below this, parsing takes a few milliseconds, which is less than starting a process. */
const LARGE_FILE_BYTES = 300_000;

export interface ExportFile {
  file: Uint8Array;
  /** For the documents whose collection the file doesn't name. */
  collection: string | undefined;
}

/** A document with its place in the file, and its values as plain JSON or why they can't be read. */
export type Row = { row: number; id: string } & (
  | { fields: Fields; createTime: unknown }
  | { problem: string }
);

export interface Export {
  /** Each `Row` is JSON text. Texts pass quickly between processes, and can be parsed a few at a time. */
  collections: Map<string, string[]>;
  isOnePageOfMore: boolean;
}

/** An error loses its class on the way from another process, so a refusal is an answer. */
export type Answer = Export | Pick<Refusal, 'code' | 'message' | 'details'>;

/** For the server, where parsing a large file would hold up every request. */
export async function readExportAside(wanted: ExportFile): Promise<Export> {
  if (wanted.file.length < LARGE_FILE_BYTES) return readExport(wanted);
  const answer = await askSideProcess<Answer>(
    'features/operations/moving-in/firestore/export-process.ts',
    wanted,
  );
  if ('code' in answer) throw new Refusal(answer.code, answer.message, answer.details);
  return answer;
}

export function readExport({ file, collection }: ExportFile): Export {
  const root = readJson(file, EXPORTERS);
  const collections = new Map<string, string[]>();
  let row = 0;
  for (const entry of entriesOf(root, collection)) {
    row++;
    // It exists only as the parent of subcollections.
    if (isFields(entry.content) && Object.keys(entry.content).length === 0) continue;
    // The subcollections of all a collection's documents are reported as one: users/*/notes.
    const name = entry.collection.replace(/\/[^/]+(\/[^/]+)/g, '/*$1');
    const rows = collections.get(name) ?? [];
    rows.push(JSON.stringify(rowOf(row, entry)));
    collections.set(name, rows);
  }
  return { collections, isOnePageOfMore: isOnePageOfMore(root) };
}

function rowOf(row: number, { id, content, rest }: Entry): Row {
  if (!isFields(content)) return { row, id, problem: 'it is not an object of fields' };
  const idProblem = documentId.safeParse(id).error?.issues[0]?.message;
  if (idProblem) return { row, id, problem: `its id ${idProblem}` };
  try {
    return { row, id, fields: decodeFields(content, rest !== undefined), createTime: rest?.createTime };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { row, id, problem: error.message };
  }
}

const EXPORTERS =
  'Export with node-firestore-import-export, firestore-export-import, Firefoo or the REST API. ' +
  "What `gcloud firestore export` writes is binary, and can't be read.";

/** A document as the file has it, its values not yet decoded. */
interface Entry {
  /** A path, for a subcollection. */
  collection: string;
  id: string;
  content: unknown;
  /** Present for a document of the REST API, whose values name their types. */
  rest?: { createTime: unknown };
}

/** Firestore's limit. */
const MAX_PATH_SEGMENTS = 200;

/** Every document of an export. `chosen` is the collection of those whose file doesn't name one. */
function* entriesOf(root: unknown, chosen: string | undefined): Generator<Entry> {
  if (Array.isArray(root)) return yield* inCollection(chosen, root);
  if (!isFields(root)) throw new Refusal('unreadable', `The file holds no documents. ${EXPORTERS}`);

  if (Array.isArray(root.documents)) return yield* inCollection(chosen, root.documents);
  if (isRestDocument(root)) return yield restEntry(root);
  if (isFields(root.meta) && isFields(root.data)) return yield* ofFirefoo(root.meta, root.data, chosen);
  if (isFields(root.__collections__)) return yield* inCollections('', root.__collections__);
  if (Array.isArray(root.users) && root.users.some((user) => isFields(user) && 'localId' in user)) {
    throw new Refusal(
      'unreadable',
      'These are accounts. Run `watchfloor import firebase-users` on the server.',
    );
  }
  yield* Object.keys(root).some(isFirestoreCollection) ? inCollections('', root) : inCollection(chosen, root);
}

/** The REST API answers a page at a time. */
function isOnePageOfMore(root: unknown): boolean {
  const lastPage = Array.isArray(root) ? root.at(-1) : root;
  return isFields(lastPage) && typeof lastPage.nextPageToken === 'string' && lastPage.nextPageToken !== '';
}

function ofFirefoo({ resourcePath }: Fields, data: Fields, chosen: string | undefined): Generator<Entry> {
  if (isFields(data.__collections__)) return inCollections('', data.__collections__);
  return inCollection([resourcePath ?? []].flat().join('/') || chosen, data);
}

function* inCollections(parent: string, collections: Fields): Generator<Entry> {
  if (parent.split('/').length > MAX_PATH_SEGMENTS) {
    throw new Refusal('unreadable', 'The subcollections are nested deeper than Firestore allows.');
  }
  for (const [name, documents] of Object.entries(collections)) {
    const path = name.startsWith(parent) ? name : parent + name;
    if (Array.isArray(documents) || isFields(documents)) yield* inCollection(path, documents);
    else yield { collection: path, id: '', content: documents };
  }
}

function* inCollection(collection: string | undefined, documents: Fields | unknown[]): Generator<Entry> {
  if (!Array.isArray(documents)) {
    for (const [key, content] of Object.entries(documents))
      yield* withSubcollections(placeOf(key, collection), content);
    return;
  }
  for (const element of documents) {
    const fields = isFields(element) ? element : {};
    const found = isRestDocument(fields) ? fields : fields.document;
    if (isRestDocument(found)) yield restEntry(found);
    else if (isRestPage(fields)) yield* fields.documents.map(restEntry);
    else if (!isFiller(element)) yield* withSubcollections(placeOf(idOf(element), collection), element);
  }
}

/** An empty last page, or a line of a query's answer that only reports progress. */
function isFiller(element: unknown): boolean {
  const progress = ['readTime', 'skippedResults', 'done', 'transaction'];
  return isFields(element) && Object.keys(element).every((key) => progress.includes(key));
}

function* withSubcollections(place: Pick<Entry, 'collection' | 'id'>, content: unknown): Generator<Entry> {
  if (!isFields(content)) return yield { ...place, content };
  const { __collections__: nested, ...fields } = content;
  const parent = `${place.collection}/${place.id}/`;
  // `subCollection` could be an ordinary field, unless its keys are paths.
  const { subCollection, ...others } = fields;
  const hasPaths = isFields(subCollection) && Object.keys(subCollection).every((key) => key.includes('/'));
  yield { ...place, content: hasPaths ? others : fields };
  if (hasPaths) yield* inCollections(parent, subCollection);
  if (isFields(nested)) yield* inCollections(parent, nested);
}

/** A key is an id, or a whole path. */
function placeOf(key: string, collection: string | undefined): Pick<Entry, 'collection' | 'id'> {
  const path = key.replace(/^\//, '').split('/');
  if (path.length % 2 === 0) return { collection: path.slice(0, -1).join('/'), id: path.at(-1) ?? '' };
  if (collection) return { collection, id: key };
  throw new Refusal(
    'invalid',
    `The file names none of the portal's collections. Say which it holds: ${FIRESTORE_COLLECTIONS.join(', ')}.`,
    { needsCollection: true },
  );
}

/** A document without an id gets one from its content, which is the same at the next import. */
function idOf(element: unknown): string {
  const id = isFields(element) ? element.id : undefined;
  return typeof id === 'string' || typeof id === 'number' ? String(id) : derivedId(JSON.stringify(element));
}

type RestDocument = Fields & { name: string };

function isRestDocument(value: unknown): value is RestDocument {
  return isFields(value) && typeof value.name === 'string' && pathOf(value.name) !== value.name;
}

function isRestPage(value: Fields): value is { documents: RestDocument[] } {
  return (
    Array.isArray(value.documents) && value.documents.length > 0 && value.documents.every(isRestDocument)
  );
}

function restEntry({ name, fields = {}, createTime }: RestDocument): Entry {
  return { ...placeOf(pathOf(name), pathOf(name)), content: fields, rest: { createTime } };
}
