export { addAuditRoutes, recordRequests } from './audit.ts';
export { backUp, runDueBackup } from './backup/back-up.ts';
export type { Restored } from './backup/restore.ts';
export { restore } from './backup/restore.ts';
export { addMetrics } from './metrics.ts';
export { importFirebaseUsers } from './moving-in/firebase-users.ts';
export { addMovingInRoutes, importFirestore } from './moving-in/firestore/import-firestore.ts';
export { addPortalRoutes, addSettingsRoutes } from './settings.ts';
