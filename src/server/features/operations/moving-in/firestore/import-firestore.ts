import { z } from 'zod';
import { audit } from '#server/platform/audit.ts';
import { addFileRoutes, dryRun, fileOf } from '#server/platform/http/files.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { inBatches } from '#server/platform/pacing.ts';
import type { Portal } from '#server/platform/portal.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { type FirestoreImport, firestoreImport, type Tally } from '#shared/api/moving-in.ts';
import { isFields } from '#shared/fields.ts';
import {
  FIRESTORE_COLLECTIONS,
  type FirestoreCollection,
  isFirestoreCollection,
} from '#shared/firestore-collections.ts';
import { cut } from '#shared/text.ts';
import { findMoved } from '../ledger.ts';
import { readJson } from '../read-file.ts';
import { type Entry, EXPORTERS, entriesOf, isOnePageOfMore } from './containers.ts';
import { destinationOf } from './destinations.ts';
import { type ReadDocument, readDocument } from './read-document.ts';

/** Other requests wait while the JSON is parsed. The command has its own process, and no limit. */
const MAX_FILE_BYTES = 32 * 2 ** 20;

export function addMovingInRoutes(server: Server, stores: Portal): void {
  const collection = z
    .enum(FIRESTORE_COLLECTIONS)
    .optional()
    .describe("For a file that doesn't name its collection");
  const schema = {
    summary: 'Import a Firestore export',
    querystring: z.object({ dryRun, collection }),
    response: { 200: firestoreImport },
  };
  addFileRoutes(server, (files) =>
    files.post(
      '/api/import/firestore',
      { config: { access: 'admin' }, bodyLimit: MAX_FILE_BYTES, schema },
      (request) => importFirestore(stores, fileOf(request), request.query),
    ),
  );
}

type Row = Entry & { row: number };
type Outcome = Tally & Pick<FirestoreImport, 'problems'>;

/** It only ever adds, so it can be repeated, and finishes what an interrupted import began. */
export async function importFirestore(
  stores: Portal,
  file: Uint8Array,
  { collection, dryRun }: { collection?: FirestoreCollection; dryRun: boolean },
): Promise<FirestoreImport> {
  const root = readJson(file, EXPORTERS);
  const outcomes: (Outcome & { name: string })[] = [];
  for (const [name, rows] of byCollection(entriesOf(root, collection))) {
    const outcome = isFirestoreCollection(name)
      ? await importRows(stores, name, rows, dryRun)
      : unknown(name, rows);
    outcomes.push({ name, ...outcome });
  }

  const total = (count: keyof Tally): number => outcomes.reduce((sum, outcome) => sum + outcome[count], 0);
  const problems = outcomes.flatMap((outcome) => outcome.problems);
  if (isOnePageOfMore(root)) {
    problems.push({
      row: 0,
      message: 'This is only one page of the collection. Import the following pages too.',
    });
  }
  if (!dryRun && total('added') > 0) {
    const added = outcomes.filter(({ added }) => added > 0).map(({ name, added }) => `${added} ${name}`);
    const target = `Added: ${total('added')} (${added.join(', ')}); Unchanged: ${total('unchanged')}; Left out: ${total('leftOut')}`;
    await audit(stores.db, { area: 'import', action: 'Imported a Firestore export', target });
  }
  return {
    added: total('added'),
    updated: 0,
    unchanged: total('unchanged'),
    leftOut: total('leftOut'),
    collections: outcomes.map(({ problems: _listed, ...tally }) => tally),
    problems: problems.sort((one, other) => one.row - other.row),
  };
}

function byCollection(entries: Iterable<Entry>): Map<string, Row[]> {
  const collections = new Map<string, Row[]>();
  let row = 0;
  for (const entry of entries) {
    row++;
    // It exists only as the parent of subcollections.
    if (isFields(entry.content) && Object.keys(entry.content).length === 0) continue;
    // The subcollections of all a collection's documents are reported as one: users/*/notes.
    const name = entry.collection.replace(/\/[^/]+(\/[^/]+)/g, '/*$1');
    const rows = collections.get(name) ?? [];
    rows.push({ ...entry, row });
    collections.set(name, rows);
  }
  return collections;
}

function unknown(name: string, rows: Row[]): Outcome {
  const message = `${cut(name, 100)}: the portal has no such collection`;
  return { added: 0, unchanged: 0, leftOut: rows.length, problems: [{ row: rows[0]?.row ?? 0, message }] };
}

async function importRows(
  stores: Portal,
  name: FirestoreCollection,
  rows: Row[],
  dryRun: boolean,
): Promise<Outcome> {
  const destination = destinationOf(stores, name);
  const outcome: Outcome = { added: 0, unchanged: 0, leftOut: 0, problems: [] };
  const seen = new Set<string>();

  function report({ row, id }: Row, problem: string): void {
    outcome.problems.push({ row, message: `${name}/${cut(id, 100)}: ${problem}` });
  }

  function read(entry: Row): (Row & ReadDocument)[] {
    try {
      if (seen.has(entry.id)) throw new Refusal('conflict', 'an earlier document has the same id');
      const result = readDocument(entry, destination);
      seen.add(entry.id);
      return [{ ...entry, ...result }];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      outcome.leftOut++;
      report(entry, error.message);
      return [];
    }
  }

  for await (const batch of inBatches(rows, destination.batchSize)) {
    const documents = batch.flatMap(read);
    const ids = documents.map(({ id }) => id);
    if (ids.length === 0) continue;
    const known = new Set([
      ...(await findMoved(stores.db, name, ids)).keys(),
      ...(await destination.taken(ids)),
    ]);
    const fresh = documents.filter(({ id }) => !known.has(id));
    if (!dryRun && fresh.length > 0) await destination.store(fresh.map(({ document }) => document));
    for (const entry of fresh) {
      for (const problem of entry.problems)
        report(entry, `${problem}. It is imported, with the old value kept.`);
    }
    outcome.added += fresh.length;
    outcome.unchanged += documents.length - fresh.length;
  }
  return outcome;
}
