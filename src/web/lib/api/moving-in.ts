import type { FirestoreImport } from '#shared/api/moving-in.ts';
import { request } from './request.ts';

export const movingInApi = {
  importFirestore: (body: Blob, query: { collection?: string; dryRun?: 1 }): Promise<FirestoreImport> =>
    request('POST', '/import/firestore', { body, query }),
};
