import { z } from 'zod';
import { addFileRoutes, dryRun, fileOf } from '#server/platform/http/files.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import type { Portal } from '#server/platform/portal.ts';
import { firestoreImport } from '#shared/api/moving-in.ts';
import { FIRESTORE_COLLECTIONS } from '#shared/firestore-collections.ts';
import { importFirestore } from './firestore/import-firestore.ts';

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
