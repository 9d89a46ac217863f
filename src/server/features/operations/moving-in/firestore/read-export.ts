import { documentId } from '#server/platform/documents/schemas.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { askSideProcess } from '#server/platform/side-process.ts';
import { type Fields, isFields } from '#shared/fields.ts';
import { readJson } from '../read-file.ts';
import { type Entry, EXPORTERS, entriesOf, isOnePageOfMore } from './containers.ts';
import { decodeFields } from './values.ts';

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
