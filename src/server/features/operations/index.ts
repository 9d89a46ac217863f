export { addAuditRoutes, recordRequests } from './audit.ts';
export { backUp, type Restored, restore, runDueBackup } from './backup/backups.ts';
export { addMetrics } from './metrics.ts';
export { importFirebaseUsers } from './moving-in/firebase-users.ts';
export { addMovingInRoutes, importFirestore } from './moving-in/firestore/import-firestore.ts';
export { addPortalRoutes, addSettingsRoutes } from './settings.ts';
